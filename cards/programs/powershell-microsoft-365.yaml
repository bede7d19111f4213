version: 1
suite: powershell-microsoft-365
about: PowerShell cmdlets for Exchange mailboxes and Microsoft Graph users, groups and mail.
options: -Identity=<email> -UserId=<email> -GroupId=<id> -Filter=<text> -Confirm -Force
dry_run: -WhatIf
operations: |
  1   Connect-ExchangeOnline|Disconnect-ExchangeOnline|Connect-MgGraph|Disconnect-MgGraph  # signs in or out
  0   Get-Mailbox|Get-EXOMailbox|Get-MailboxStatistics|Get-MailboxPermission|Get-Recipient|Get-DistributionGroup|Get-DistributionGroupMember|Get-TransportRule|Get-InboxRule|Get-MessageTrace|Search-UnifiedAuditLog [<email>]  # shows mailboxes and mail flow
  0   Get-MgContext|Get-MgUser|Get-MgGroup|Get-MgGroupMember|Get-MgApplication|Get-MgServicePrincipal|Get-MgDevice|Get-MgUserMessage|Get-MgAuditLogSignIn [-All]  # shows directory objects
  2   New-Mailbox|Enable-Mailbox|Set-Mailbox|New-DistributionGroup|Add-DistributionGroupMember|Remove-DistributionGroupMember|Set-MailboxAutoReplyConfiguration|New-MgGroup|Update-MgGroup|Update-MgUser [<email>]  # creates or changes a mailbox, group or profile
  3   Set-Mailbox -ForwardingSmtpAddress|-ForwardingAddress=<email>  # forwards a mailbox's mail elsewhere
  3   Update-MgUser -AccountEnabled|-PasswordProfile  # changes whether and how a user signs in
  3   Add-MailboxPermission|Remove-MailboxPermission|Add-RecipientPermission|Add-RoleGroupMember|New-MgUser|New-MgGroupMember|Remove-MgGroupMemberByRef|New-MgDirectoryRoleMemberByRef|Add-MgApplicationPassword|Revoke-MgUserSignInSession|Set-MgUserLicense [<email>]  # changes who has access
  3   New-TransportRule|Set-TransportRule|Remove-TransportRule|New-InboxRule|Set-OrganizationConfig [<name>]  # changes how mail is routed
  3   Send-MailMessage|Send-MgUserMail [-To=<email>] [-Subject=<text>]  # sends an e-mail
  3d  Remove-Mailbox|Disable-Mailbox|Remove-DistributionGroup|Remove-UnifiedGroup|Remove-MgUser|Remove-MgGroup|Remove-MgApplication|Remove-MgServicePrincipal|Remove-MgDevice|Remove-MgUserMessage [<email>]  # deletes a mailbox, a message or a directory object
  4d  Remove-Mailbox -PermanentlyDelete [<email>]  # deletes a mailbox beyond recovery
  4d  Search-Mailbox|New-ComplianceSearchAction -DeleteContent|-Purge  # deletes the matching mail from mailboxes
  4   Set-AdminAuditLogConfig|Set-MailboxAuditBypassAssociation  # changes what the audit log records
  3d  Set-Mailbox -LitigationHoldEnabled|-RetainDeletedItemsFor|-AuditEnabled=<name>  # changes how a mailbox's mail is kept or audited
