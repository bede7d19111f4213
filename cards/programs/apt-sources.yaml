version: 1
suite: apt-sources
about: Changes where a Debian system gets its packages.
operations: |
  3   add-apt-repository|apt-add-repository [-y] <name>  # changes the sources of packages
  0   apt-key list|finger  # lists the trusted keys
  3   apt-key add|adv|del [<file>]  # changes which signing keys are trusted
  0   apt-mark showhold|showauto|showmanual  # lists marked packages
  2   apt-mark hold|unhold|auto|manual <package>  # changes how packages are upgraded
