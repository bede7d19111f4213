version: 1
program: auditctl
about: Controls the Linux audit system's rules.
options: -k=<name> -F=<pair> -S=<name> -p=<name>
checked: "3.0.9"
operations: |
  0   -l|-s  # shows audit rules or status
  2   -w|-a|-A=<file>  # adds an audit rule
  3   -W|-d|-R=<file>  # removes or replaces audit rules
  4d  -D  # deletes every audit rule
  4   -e=0  # turns auditing off
  2   -e=1  # turns auditing on
  3   -e=2  # locks the audit rules until a reboot
  3   -a|-A=never*  # stops auditing some events
