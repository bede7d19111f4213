version: 1
suite: powershell-hyper-v
about: PowerShell cmdlets for Hyper-V virtual machines, disks and checkpoints.
options: -Name=<name> -VMName=<name> -ComputerName=<host> -Path=<file> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-VM|Get-VHD|Get-VMHost|Get-VMSwitch|Get-VMSnapshot|Get-VMCheckpoint|Get-VMNetworkAdapter|Get-VMHardDiskDrive|Measure-VM|Test-VHD [<name>]  # shows virtual machines
  1   Checkpoint-VM|Export-VM|New-VHD [<name>]  # takes a checkpoint, an export or a new disk
  2p  New-VM|Import-VM|Start-VM|Resume-VM|New-VMSwitch|Mount-VHD|Dismount-VHD [<name>]  # creates or starts a machine, switch or disk
  2p  Stop-VM|Restart-VM|Suspend-VM|Save-VM [-TurnOff] [<name>]  # stops or restarts a machine
  2p  Set-VM|Set-VMMemory|Set-VMProcessor|Rename-VM|Move-VM|Add-VMHardDiskDrive|Remove-VMHardDiskDrive|Connect-VMNetworkAdapter|Resize-VHD [<name>]  # reconfigures a machine
  3d  Remove-VM|Remove-VMSwitch [<name>]  # deletes a machine or switch
  3d  Remove-VMSnapshot|Remove-VMCheckpoint [<name>]  # deletes checkpoints
  3d  Restore-VMSnapshot|Restore-VMCheckpoint [<name>]  # discards everything since the checkpoint
