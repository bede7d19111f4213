version: 1
suite: powershell-active-directory
about: PowerShell cmdlets for Active Directory users, groups, computers and group policy.
options: -Identity=<user> -Server=<host> -Filter=<text> -Properties=<name> -Confirm
dry_run: -WhatIf
operations: |
  0   Get-ADUser|Get-ADGroup|Get-ADGroupMember|Get-ADComputer|Get-ADObject|Get-ADDomain|Get-ADForest|Get-ADDomainController|Get-ADOrganizationalUnit|Get-ADPrincipalGroupMembership|Search-ADAccount|Get-GPO|Get-GPOReport [<name>]  # searches the directory
  3   Get-LapsADPassword [<host>]  # shows a machine's administrator password
  3   New-ADUser|New-ADServiceAccount|Enable-ADAccount|Disable-ADAccount|Set-ADAccountControl|Set-ADAccountExpiration [<user>]  # creates, enables or disables an account
  3   Set-ADAccountPassword [-Reset] [<user>]  # changes an account's password
  2   Set-ADUser|Set-ADComputer|Set-ADGroup|Unlock-ADAccount|Restore-ADObject [<user>]  # updates, unlocks or restores a directory entry
  2   New-ADGroup|New-ADComputer|New-ADOrganizationalUnit|New-GPO|Backup-GPO [<name>]  # creates a directory entry or a policy backup
  3   Add-ADGroupMember|Remove-ADGroupMember|Add-ADPrincipalGroupMembership|Remove-ADPrincipalGroupMembership [-Members=<user>] [<name>]  # changes who is in a group
  3   Move-ADObject|Rename-ADObject|Set-ADObject|Set-ADDefaultDomainPasswordPolicy|Set-GPRegistryValue|New-GPLink|Set-GPLink|Remove-GPLink|Move-ADDirectoryServerOperationMasterRole [<name>]  # changes the domain's structure or policy
  3d  Remove-ADUser|Remove-ADGroup|Remove-ADComputer|Remove-ADObject|Remove-ADOrganizationalUnit|Remove-GPO [<name>]  # deletes a directory entry
  4d  Remove-ADObject|Remove-ADOrganizationalUnit -Recursive [<name>]  # deletes a whole branch of the directory
  4d  Uninstall-ADDSDomainController  # demotes a domain controller
