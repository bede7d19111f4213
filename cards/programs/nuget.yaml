version: 1
program: nuget
about: Installs and publishes NuGet packages.
options: -Source=<url> -ApiKey=<text>
operations: |
  0   list|search|help [<package>]  # looks packages up
  1   install|restore|update|pack|spec|locals|sources|config [<package>]  # installs or builds packages
  2   setapikey <text>  # stores a key
  3   push <file>  # publishes the package
  3d  delete <package> <version>  # removes or unlists a published version
