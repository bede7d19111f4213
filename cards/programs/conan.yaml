version: 1
program: conan
about: Installs, builds and uploads C and C++ packages.
options: -pr|--profile=<name> -s=<pair>
operations: |
  0   list|search|inspect|graph|version [<package>]  # shows packages
  1   install|create|build|export|new|test|lock|profile|config|cache|download|remote|remove [--build=<name>] [-c|--confirm] [<package>]  # changes the local packages
  3   upload [-r|--remote=<name>] <package>  # publishes packages
  3d  remove -r|--remote=<name> <package>  # deletes packages from a server
