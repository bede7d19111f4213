version: 1
suite: powershell-sql-server
about: PowerShell cmdlets of SqlServer and dbatools for backups, restores, logins and databases.
options: -ServerInstance=<host> -SqlInstance=<host> -Database=<name> -Confirm
dry_run: -WhatIf
operations: |
  0   Get-SqlDatabase|Get-SqlInstance|Get-SqlLogin|Get-SqlAgentJob|Get-SqlErrorLog|Get-SqlBackupHistory|Read-SqlTableData|Read-SqlViewData|Get-DbaDatabase|Get-DbaLogin|Test-DbaConnection  # shows databases or their rows
  1   Backup-SqlDatabase|Backup-DbaDatabase [-BackupFile=<file>]  # backs up a database
  3d  Restore-SqlDatabase|Restore-DbaDatabase [-BackupFile=<file>]  # restores a database from a backup
  4d  Restore-SqlDatabase|Restore-DbaDatabase -ReplaceDatabase|-WithReplace  # overwrites a database with a backup
  2p  Write-SqlTableData|Write-DbaDbTableData|New-DbaDatabase|Copy-DbaDatabase  # adds rows or a database
  3   Add-SqlLogin|New-DbaLogin|Set-DbaLogin|Add-DbaServerRoleMember|Add-DbaDbRoleMember  # grants access to the server
  3d  Remove-SqlLogin|Remove-DbaLogin|Remove-DbaAgentJob  # deletes a login or job
  3   Stop-SqlInstance|Switch-SqlAvailabilityGroup|Remove-SqlAvailabilityDatabase|Set-DbaDbState|Restart-DbaService  # stops a database or fails it over
  4d  Remove-DbaDatabase|Remove-DbaDbTable|Remove-DbaDbData|Remove-DbaBackup  # deletes a database, its tables or its backups
