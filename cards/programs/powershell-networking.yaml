version: 1
suite: powershell-networking
about: PowerShell cmdlets for the Windows firewall, adapters, addresses and DNS.
options: -Name=<name> -DisplayName=<text> -InterfaceAlias=<name> -ZoneName=<host> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-NetAdapter|Get-NetIPAddress|Get-NetIPConfiguration|Get-NetRoute|Get-NetTCPConnection|Get-NetUDPEndpoint|Get-NetConnectionProfile|Get-NetFirewallRule|Get-NetFirewallProfile|Get-NetNat|Get-DnsClientServerAddress|Get-DnsClientCache|Get-DnsServerZone|Get-DnsServerResourceRecord [<name>]  # shows network settings
  0   Test-NetConnection|tnc|Resolve-DnsName <host> [-Port=<number>]  # checks a host
  1   Clear-DnsClientCache|Register-DnsClient  # refreshes name lookups
  3   New-NetFirewallRule|Set-NetFirewallRule|Enable-NetFirewallRule|Disable-NetFirewallRule [-LocalPort=<number>] [-Action=<name>]  # changes a firewall rule
  3d  Remove-NetFirewallRule  # deletes firewall rules
  3   Set-NetFirewallProfile [-Profile=<name>] [-Enabled=<name>]  # reconfigures the firewall, or turns it off
  3   Disable-NetAdapter|Restart-NetAdapter [<name>]  # takes a network adapter down
  2p  Enable-NetAdapter|Rename-NetAdapter [<name>]  # enables or renames an adapter
  3   New-NetIPAddress|Set-NetIPAddress|Remove-NetIPAddress|Set-NetIPInterface|New-NetRoute|Remove-NetRoute|New-NetNat|Remove-NetNat|Set-DnsClientServerAddress|Set-NetConnectionProfile  # reconfigures the network
  2p  Add-DnsServerResourceRecord|Add-DnsServerResourceRecordA|Add-DnsServerResourceRecordCName|Add-DnsServerPrimaryZone  # adds a DNS record or zone
  3d  Remove-DnsServerResourceRecord|Set-DnsServerResourceRecord  # deletes or replaces a DNS record
  4d  Remove-DnsServerZone [<host>]  # deletes a DNS zone and all its records
