version: 1
program: pyenv
about: Installs and switches Python versions.
operations: |
  0   versions|version|which|whence|prefix|root|commands|shims|virtualenvs|init [<name>]  # shows Python versions
  1   install|local|global|shell|rehash|virtualenv|activate|deactivate [<version>]  # installs or picks a Python version
  2   uninstall|virtualenv-delete [-f] <version>  # removes a Python version with its packages
