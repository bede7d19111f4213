version: 1
program: ipmitool
about: Controls a server's power and management controller.
options: -I=<name> -H=<host> -U=<user> -P=<text>
checked: "1.8.19"
operations: |
  0   sensor|sdr|fru|sel list|elist|info|print|get|type  # shows hardware readings and events
  0   chassis|power|mc|lan|user [power] status|info|print|list  # shows the server's state
  2p  [chassis] power on  # powers the server on
  3   [chassis] power off|cycle|reset|soft  # cuts or cycles the server's power
  3   chassis bootdev <name>  # changes what the server boots
  3d  sel clear  # erases the hardware event log
  3   mc|bmc reset cold|warm  # restarts the management controller
  3   lan|user set|enable|disable|priv <text>  # changes access to the management controller
  3   raw|sol <text>  # sends raw commands or opens the console
  0x  sensor|sdr|fru|sel  # shows hardware readings and events
  3   sensor|fru thresh|write|edit <text>  # changes the hardware's limits or records
