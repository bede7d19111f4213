version: 1
suite: powershell-management
about: PowerShell cmdlets for services, processes, the computer, the registry and event logs.
options: -Name=<name> -ComputerName=<host> -ErrorAction=<name> -Force -Confirm -PassThru
dry_run: -WhatIf
operations: |
  0   Get-Service|gsv|Get-Process|gps|Wait-Process|Get-ComputerInfo|Get-HotFix|Get-TimeZone|Get-Date|Get-Counter|Get-PSDrive|Get-Uptime [<name>]  # shows the system's state
  0   Get-CimInstance|gcim|Get-WmiObject|gwmi|Get-EventLog|Get-WinEvent|Get-ItemPropertyValue|Get-ComputerRestorePoint [-ClassName=<name>] [-LogName=<name>] [<name>]  # shows system information or events
  0   Get-Command|gcm|Get-Help|Get-Member|gm|Get-Alias|Get-Variable|Get-Job|Get-FileHash|Get-Random|Get-Host|Get-History|Get-Unique|Test-Connection|Test-Json [<name>]  # looks something up
  2p  Start-Service|sasv|Restart-Service|Resume-Service [<name>]  # starts or restarts a service
  2ap Stop-Service|spsv|Suspend-Service [<name>]  # stops a service
  3   Stop-Service WinDefend|MpsSvc|EventLog|TermService|WinRM  # stops remote access or a protection of the machine
  3   Stop-Service -Name=WinDefend|MpsSvc|EventLog|TermService|WinRM  # stops remote access or a protection of the machine
  3   Set-Service|New-Service [-StartupType=<name>] [<name>]  # installs or reconfigures a service
  3d  Remove-Service [<name>]  # deletes a service
  2   Stop-Process|spps [-Id=<number>] [<name>]  # stops processes
  1   Stop-Job|Remove-Job|Set-Clipboard|New-PSDrive|Remove-PSDrive|Remove-Variable|Checkpoint-Computer [<name>]  # changes this session or takes a restore point
  3   Restart-Computer|Stop-Computer  # restarts or shuts down the machine
  3   Rename-Computer|Add-Computer|Remove-Computer|Reset-ComputerMachinePassword|Set-TimeZone|Set-Date [<name>]  # changes the machine's name, domain or clock
  4d  Restore-Computer|Disable-ComputerRestore [<number>]  # rolls the system back or drops its restore points
  4d  Clear-EventLog|Remove-EventLog [-LogName=<name>] [<name>]  # erases an event log
  2   New-EventLog|Write-EventLog|Limit-EventLog [-LogName=<name>]  # writes to or configures an event log
  3d  Clear-RecycleBin  # empties the recycle bin for good
  2   Set-ItemProperty|New-ItemProperty|Rename-ItemProperty [-Path=<file>] [-Value=<text>] [<file>]  # changes a file's property or a registry value
  3   Set-ItemProperty|New-ItemProperty HKLM:* [-Value=<text>]  # changes the machine's registry
  3   Set-ItemProperty|New-ItemProperty -Path=HKLM:* [-Value=<text>]  # changes the machine's registry
  3d  Remove-ItemProperty|Clear-ItemProperty [-Path=<file>] [<file>]  # deletes a registry value
  3   Invoke-CimMethod|Invoke-WmiMethod|Set-CimInstance|Remove-CimInstance|Remove-WmiObject  # changes or deletes a system object
  3   Enable-PSRemoting|Disable-PSRemoting|Enable-WSManCredSSP  # changes remote access to the machine
  3   Stop-Process|spps -Name=lsass|csrss|winlogon|wininit|svchost|sqlservr|MsMpEng  # kills a system service or a database server
