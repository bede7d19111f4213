version: 1
program: rpm
about: Installs and inspects RPM package files.
options: -v -h
dry_run: --test
operations: |
  0   -q|--query [-a] [-i] [-l] [-f] [-p] [<package>]  # shows packages
  0   -q|--query -i <package>  # shows a package
  0   -V|--verify|-K|--checksig|-E|--eval [<package>]  # checks packages
  2   -i|--install|-U|--upgrade|-F|--freshen *.rpm  # installs a package on the machine
  2p  -e|--erase <package>  # removes a package
  3d  -e|--erase --nodeps <package>  # removes a package that others need
  3   --import <url>  # trusts a signing key
