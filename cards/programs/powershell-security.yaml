version: 1
suite: powershell-security
about: PowerShell cmdlets for execution policy, access lists, certificates, secrets and Microsoft Defender.
options: -Path=<file> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-ExecutionPolicy|Get-Acl|Get-AuthenticodeSignature|Get-PfxCertificate|Get-MpPreference|Get-MpComputerStatus|Get-MpThreat|Get-MpThreatDetection|Get-SecretInfo|Get-SecretVault [<file>]  # shows security settings
  3   Set-ExecutionPolicy [-ExecutionPolicy=<name>] [Bypass|Unrestricted|RemoteSigned]  # changes which scripts the machine runs
  1   Set-ExecutionPolicy -Scope=Process [-ExecutionPolicy=<name>] [Bypass|RemoteSigned]  # changes which scripts this session runs
  2   Set-ExecutionPolicy -Scope=CurrentUser [-ExecutionPolicy=<name>] [Bypass|RemoteSigned]  # changes which scripts the user may run
  3   Set-Acl [-AclObject=<name>] [<file>]  # replaces who may use a file or key
  1   Unblock-File|Set-AuthenticodeSignature|New-SelfSignedCertificate|Export-Certificate|Get-Credential [<file>]  # unblocks or signs a file, or makes a certificate or credential
  3   Import-Certificate|Import-PfxCertificate [-FilePath=<file>]  # changes which certificates the machine trusts
  3   Export-PfxCertificate|Get-Secret [<name>]  # shows or copies out a secret
  2   Set-Secret|Register-SecretVault <name>  # stores a secret
  3d  Remove-Secret|Unregister-SecretVault <name>  # deletes a secret or drops a vault
  3   Set-MpPreference|Add-MpPreference|Remove-MpPreference [-ExclusionPath=<dir>]  # changes what Defender scans
  4   Set-MpPreference -DisableRealtimeMonitoring|-DisableBehaviorMonitoring|-DisableIOAVProtection [<text>]  # turns Defender's protection off
  1   Start-MpScan|Update-MpSignature  # scans for malware or updates signatures
