version: 1
suite: kerberos
about: Gets Kerberos tickets and joins a machine to a domain.
operations: |
  0   klist [-e]  # lists tickets
  1   kinit [-k] [-t=<file>] [<user>]  # gets a ticket
  1   kdestroy [-A]  # discards tickets
  3   kpasswd [<user>]  # changes a password
  0   realm list|discover [<host>]  # shows domains
  3   realm join|leave|permit|deny [<host>]  # changes the machine's domain or who may log in
