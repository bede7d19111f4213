version: 1
program: wmic
about: Queries and changes Windows through WMI.
aliases: [wmic.exe]
options: /node=<host> /format=<name> /nointeractive
operations: |
  0   <name> [where] [<text>] get|list [<name>]  # shows system information
  2   process [where] [<text>] delete  # stops processes
  2a  process [where] [<text>] call create|terminate  # starts or stops processes
  3   product|service|useraccount|os|computersystem|nicconfig|nic [where] [<text>] call|set|delete  # changes the system, its programs or its accounts
  4d  shadowcopy [where] [<text>] delete  # deletes shadow copies, from which files are restored
