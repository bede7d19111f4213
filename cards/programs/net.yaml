version: 1
program: net
about: Manages Windows users, groups, shares and services.
aliases: [net.exe, net1]
options: /domain /y
operations: |
  0   user|localgroup|group|share|use|accounts|session|file|view|config|statistics|time|helpmsg [<name>]  # shows accounts, shares or sessions
  0   start  # lists running services
  3   user <user> <text>  # changes an account or its password
  3   user|localgroup|group|computer <name> /add  # creates an account or adds it to a group
  4   localgroup administrators everyone|users|guest|guests /add  # makes everyone an administrator
  3d  user|localgroup|group|computer <name> /delete|/del  # deletes an account or group, or removes a member
  3   user <user> /active=<name>  # enables or disables an account
  3   accounts /minpwlen|/maxpwage|/minpwage|/uniquepw|/lockoutthreshold=<number>  # changes the password policy
  3   share *=* [/grant=<text>]  # shares a folder with the network
  3   share|session <name> /delete|/del  # stops sharing a folder or ends sessions
  1   use <name> <dir> [/user=<user>] [/persistent=<name>]  # connects a network drive
  1   use <name> /delete|/del  # disconnects a network drive
  2p  start|continue <name>  # starts a service
  2ap stop|pause <name>  # stops a service
  3   stop WinDefend|MpsSvc|EventLog|TermService|WinRM  # stops remote access or a protection of the machine
