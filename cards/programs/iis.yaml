version: 1
suite: iis
about: Controls IIS sites and application pools with iisreset, appcmd and the WebAdministration cmdlets.
options: -Name=<name>
dry_run: -WhatIf
operations: |
  2ap iisreset [/restart] [/start] [/stop] [/noforce]  # restarts or stops every site on the server
  0   iisreset /status  # shows the web server's state
  0   appcmd list <name>  # lists sites, pools or settings
  2p  appcmd start|stop|recycle site|apppool <name>  # starts, stops or recycles a site or pool
  2p  appcmd add|set <name>  # changes the web server's configuration
  3d  appcmd delete|clear|restore|reset <name>  # deletes or replaces sites or settings
  0   Get-Website|Get-IISSite|Get-IISAppPool|Get-WebBinding|Get-WebAppPoolState|Get-WebApplication [<name>]  # shows sites
  2p  Start-Website|Stop-Website|Start-WebAppPool|Stop-WebAppPool|Restart-WebAppPool|Start-IISSite|Stop-IISSite [<name>]  # starts, stops or recycles a site or pool
  2p  New-Website|New-WebAppPool|New-WebBinding|New-WebApplication|Set-WebConfigurationProperty [<name>]  # changes the web server's configuration
  3d  Remove-Website|Remove-WebAppPool|Remove-WebBinding|Remove-WebApplication|Remove-IISSite [<name>]  # deletes a site, pool or binding
