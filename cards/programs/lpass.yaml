version: 1
program: lpass
about: Command line of the LastPass password manager.
operations: |
  0   ls|status [<name>]  # lists the names of passwords
  1   login|logout|sync [<email>]  # changes the local session
  2   add|generate|duplicate|mv|import <name>  # stores or moves a password
  3   show [-p|--password] <name>  # shows a password
  3   edit|passwd|share [<name>]  # changes or shares passwords
  3d  rm <name>  # deletes a password
  4   export  # shows every password
