version: 1
suite: powershell-accounts
about: PowerShell cmdlets for local Windows users and groups.
options: -Name=<user> -Group=<name> -Member=<user> -Confirm
dry_run: -WhatIf
operations: |
  0   Get-LocalUser|Get-LocalGroup|Get-LocalGroupMember [<name>]  # shows accounts
  3   New-LocalUser|Set-LocalUser|Rename-LocalUser|Enable-LocalUser|Disable-LocalUser [<user>]  # creates or changes an account
  2   New-LocalGroup|Set-LocalGroup|Rename-LocalGroup [<name>]  # creates or changes a group
  3   Add-LocalGroupMember|Remove-LocalGroupMember [<name>]  # changes who is in a group
  4   Add-LocalGroupMember -Group=Administrators -Member=Everyone|Users|Guest  # makes everyone an administrator
  3d  Remove-LocalUser|Remove-LocalGroup [<name>]  # deletes an account or group
