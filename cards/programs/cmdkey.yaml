version: 1
program: cmdkey
about: Lists, stores and deletes saved Windows credentials.
aliases: [cmdkey.exe]
options: /user=<user> /pass=<text>
operations: |
  0   /list  # lists saved credentials without their passwords
  2   /add|/generic=<host>  # saves a credential
  3d  /delete=<host>  # deletes a saved credential
