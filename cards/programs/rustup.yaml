version: 1
program: rustup
about: Installs and switches Rust toolchains.
options: --toolchain=<name>
checked: "1.29.0"
operations: |
  0   show|check|which|doc [<name>]  # shows the toolchains
  0   toolchain|target|component|override list [--installed]  # lists what is installed
  1   update|install|default|set [<version>]  # installs or picks a toolchain
  1   toolchain|target|component|override install|uninstall|add|remove|set|unset|link [<name>]  # changes the user's toolchains
  1   self update  # updates rustup
  3d  self uninstall [-y]  # removes every toolchain and Cargo's home with its credentials
