version: 1
program: taskkill
about: Ends Windows processes.
aliases: [taskkill.exe]
options: /f /t /s=<host>
operations: |
  2   /pid=<number>  # stops a process
  2   /im=<name>  # stops the processes of this name
  2a  /fi=<text>  # stops every process that matches
  3   /im=svchost.exe|lsass.exe|csrss.exe|winlogon.exe|wininit.exe|services.exe|MsMpEng.exe|sqlservr.exe  # kills a system service or a database server
