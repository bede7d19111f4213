version: 1
suite: selinux
about: Shows and changes SELinux mode, booleans, labels and policy.
operations: |
  0   getenforce|sestatus|getsebool|sesearch|seinfo|matchpathcon|audit2why [-a] [<name>]  # shows SELinux's state
  3   setenforce 0|permissive  # stops enforcing SELinux
  2p  setenforce 1|enforcing  # enforces SELinux
  3   setsebool [-P] <name>  # changes what SELinux permits
  0   semanage <name> -l|--list  # lists policy settings
  3   semanage <name> -a|--add|-m|--modify|-d|--delete|-D [-t=<name>] <text>  # changes the SELinux policy
  0   semodule -l  # lists policy modules
  3   semodule -i|-r|-d|-e <name>  # changes the policy modules
  2   restorecon|chcon [-R] [-v] [-t=<name>] <file>  # relabels files
  1   audit2allow [-a] [-M=<name>]  # drafts a policy module
