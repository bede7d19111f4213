version: 1
program: cmake
about: Configures and builds C and C++ projects.
options: -G=<name> -D=<pair> -j|--parallel=<number> --config=<name>
checked: "3.25.1"
operations: |
  1   -S|-B|--preset=<dir>  # configures the build
  1   .|..|../*  # configures the build
  1   --build=<dir> [-t|--target=<name>] [--clean-first]  # builds the project
  2   --build=<dir> -t|--target=install  # installs the built program
  2   --install=<dir> [--prefix=<dir>]  # installs the built program
  0   --list-presets|--system-information  # shows the setup
