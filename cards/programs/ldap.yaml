version: 1
suite: ldap
about: Searches and changes an LDAP directory.
options: -H=<url> -D=<name> -w=<text> -b=<name> -Y=<name> -x -W
operations: |
  0   ldapsearch|ldapwhoami|ldapcompare [-LLL] [<text>]  # searches the directory
  3   ldapadd|ldapmodify|ldapmodrdn [-f=<file>]  # changes accounts or groups in the directory
  0   ldapadd|ldapmodify|ldapdelete -n [-f=<file>]  # shows what would change
  3d  ldapdelete [-f=<file>] [<name>]  # deletes directory entries
  4d  ldapdelete -r <name>  # deletes a whole branch of the directory
  3   ldappasswd [-s=<text>] [<user>]  # changes a password
  3   slapcat [-l=<file>]  # dumps the directory with its password hashes
  3   slapadd [-l=<file>]  # loads entries straight into the directory
  0   ldapdelete|ldapmodify|ldapadd -n [<name>]  # shows what would change
  0   ldapdelete -n -r <name>  # shows what would be deleted
  3   ldapsearch userPassword  # shows password hashes
