version: 1
program: dotnet
about: Builds, tests and publishes .NET projects.
options: -c|--configuration=<name> -f|--framework=<name> -r|--runtime=<name> --project=<file> -v|--verbosity=<name> -o|--output=<dir> --no-restore --no-build
operations: |
  0   --info|--list-sdks|--list-runtimes  # shows what is installed
  0   list [<name>]  # lists packages or references
  1   new|restore|build|clean|test|pack|format|msbuild [--filter=<text>] [<file>]  # builds or tests the project
  1   publish [--self-contained] [<file>]  # builds the app into a folder
  1   add|remove|sln|package|reference [<name>]  # changes the project's references
  0   tool|workload|nuget list|search  # lists tools or sources
  1   tool|workload install|uninstall|update|restore [-g|--global] [<package>]  # changes the user's tools
  1   nuget add|remove|locals|enable|disable [<name>]  # changes package sources or caches
  3   nuget push [-k|--api-key=<text>] [-s|--source=<url>] <file>  # publishes the package
  3d  nuget delete <package> <version>  # removes or unlists a published version
  3   user-secrets list  # shows the project's secrets
  1   user-secrets init|set [<name>]  # stores a development secret
  2d  user-secrets remove|clear [<name>]  # deletes development secrets
  2   dev-certs https [--trust] [--clean]  # changes the development certificate
  1x  run|watch [--launch-profile=<name>]  # runs the project
  1x  watch run|test  # runs the project or its tests
  4d  tool run dotnet-ef database drop  # drops the database
