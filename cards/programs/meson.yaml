version: 1
program: meson
about: Configures, builds and tests native projects.
options: -C=<dir> -D=<pair>
operations: |
  0   introspect [<dir>]  # shows the build's settings
  1   setup|configure|compile|test|dist|init|wrap|subprojects|format [--wipe] [--reconfigure] [<dir>]  # configures, builds or tests the project
  2   install  # installs the built program
