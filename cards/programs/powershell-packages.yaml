version: 1
suite: powershell-packages
about: PowerShell cmdlets that install and publish modules, packages, apps and Windows features.
options: -Name=<package> -Scope=<name> -Repository=<name> -Force -Confirm
dry_run: -WhatIf
operations: |
  0   Get-Module|Get-InstalledModule|Find-Module|Get-Package|Find-Package|Get-PSRepository|Find-PSResource|Get-InstalledPSResource|Get-AppxPackage|Get-WindowsFeature|Get-WindowsOptionalFeature|Get-WindowsCapability|Test-ModuleManifest [<package>]  # lists modules and packages
  1   Save-Module|Remove-Module|New-ModuleManifest|Update-Help [<package>]  # downloads, unloads or describes a module
  2   Install-Module|Update-Module|Install-Script|Install-Package|Install-PackageProvider|Install-PSResource|Update-PSResource|Add-AppxPackage [<package>]  # installs or updates a package
  1   Install-Module|Install-PSResource -Scope=CurrentUser [<package>]  # installs a module for the user
  2   Uninstall-Module|Uninstall-Package|Uninstall-PSResource [<package>]  # removes a package
  3d  Remove-AppxPackage|Remove-AppxProvisionedPackage [<package>]  # removes an app and its data
  2   Register-PSRepository|Set-PSRepository|Unregister-PSRepository|Register-PackageSource [<name>]  # changes where packages come from
  3   Publish-Module|Publish-Script|Publish-PSResource [-Path=<dir>]  # publishes a package
  3   Install-WindowsFeature|Uninstall-WindowsFeature|Enable-WindowsOptionalFeature|Disable-WindowsOptionalFeature|Add-WindowsCapability|Remove-WindowsCapability [-Online] [<name>]  # changes the system's features
