version: 1
suite: powershell-scheduled-tasks
about: PowerShell cmdlets for Windows scheduled tasks.
options: -TaskName=<name> -TaskPath=<dir> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-ScheduledTask|Get-ScheduledTaskInfo|Export-ScheduledTask [<name>]  # shows scheduled tasks
  0   New-ScheduledTask|New-ScheduledTaskAction|New-ScheduledTaskTrigger|New-ScheduledTaskPrincipal|New-ScheduledTaskSettingsSet  # describes a task without registering it
  3   Register-ScheduledTask|Set-ScheduledTask|Register-ScheduledJob [<name>]  # schedules a program to run by itself
  2p  Start-ScheduledTask|Stop-ScheduledTask|Enable-ScheduledTask [<name>]  # starts, stops or enables a task
  2ap Disable-ScheduledTask [<name>]  # keeps a task from running
  3d  Unregister-ScheduledTask|Unregister-ScheduledJob [<name>]  # deletes a scheduled task
