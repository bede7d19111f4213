version: 1
suite: powershell-storage
about: PowerShell cmdlets for disks, partitions, volumes, BitLocker and file shares.
options: -Number=<number> -DiskNumber=<number> -DriveLetter=<name> -Name=<name> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-Disk|Get-Partition|Get-Volume|Get-PhysicalDisk|Get-VirtualDisk|Get-StoragePool|Get-DiskImage|Get-BitLockerVolume|Get-SmbShare|Get-SmbShareAccess|Get-SmbSession [<name>]  # shows disks or shares
  4d  Clear-Disk [-RemoveData] [-RemoveOEM]  # erases the whole disk
  4d  Format-Volume [-FileSystem=<name>]  # formats the volume, which erases all that is on it
  4d  Remove-Partition|Remove-VirtualDisk|Remove-StoragePool|Reset-PhysicalDisk [<name>]  # deletes storage and the data on it
  3   Initialize-Disk|New-Partition|Resize-Partition|Set-Disk|Set-Partition|New-Volume|New-VirtualDisk|New-StoragePool|Repair-Volume  # changes a disk's layout or state
  0   Repair-Volume -Scan  # checks a volume
  1   Mount-DiskImage|Dismount-DiskImage|Optimize-Volume [<file>]  # mounts an image or optimises a volume
  3   Enable-BitLocker|Suspend-BitLocker|Lock-BitLocker|Unlock-BitLocker|Add-BitLockerKeyProtector [-MountPoint=<name>]  # changes a drive's encryption
  4   Disable-BitLocker [-MountPoint=<name>]  # decrypts the whole drive
  4d  Remove-BitLockerKeyProtector [-MountPoint=<name>]  # deletes a key that unlocks the drive
  3   New-SmbShare|Remove-SmbShare|Set-SmbShare|Grant-SmbShareAccess|Revoke-SmbShareAccess|Set-SmbServerConfiguration [<name>]  # changes what is shared with the network
