version: 1
suite: macos-settings
about: Changes macOS power, firmware, name, Spotlight and system settings with pmset, nvram, scutil, mdutil and systemsetup.
operations: |
  0   pmset -g [<name>]  # shows power settings
  2   pmset [-a|-b|-c] sleep|displaysleep|disksleep|disablesleep|hibernatemode|powernap|womp|standby|autorestart <number>  # changes a power setting
  2a  pmset sleepnow|schedule|repeat|restoredefaults  # puts the machine to sleep, or changes when it does
  1   caffeinate [-d] [-i] [-t=<number>]  # keeps the machine awake
  0   nvram [-p] [-x] [<name>]  # shows firmware variables
  3   nvram *=*  # changes a firmware variable
  3d  nvram -d|-c [<name>]  # deletes firmware variables
  0   scutil --get|--dns|--proxy|--nwi|-r [<name>]  # shows network settings
  3   scutil --set <name> <text>  # renames the machine
  0   scutil --nc list|status|show [<name>]  # shows VPN connections
  2   scutil --nc start|stop <name>  # connects or disconnects a VPN
  0   mdutil -s [-a] [<dir>]  # shows Spotlight's state
  2   mdutil -E|-i|-X [-a] [<dir>]  # rebuilds the Spotlight index, or turns it on or off
  0   systemsetup -gettimezone|-getremotelogin|-getcomputername|-getsleep|-getusingnetworktime|-listtimezones  # shows a system setting
  3   systemsetup -setremotelogin|-settimezone|-setcomputername|-setusingnetworktime|-setstartupdisk|-setremoteappleevents=<name>  # changes a system setting
  1   dscacheutil -flushcache  # empties the name cache
  0   dscacheutil -q=<name>  # looks up a name
  0   log show|stream|stats [--last=<number>] [--predicate=<text>]  # shows system logs
  4d  log erase [--all]  # deletes the system's logs
  0   xcode-select -p|--print-path|-v  # shows the developer tools in use
  2   xcode-select --install|-s|--switch|-r|--reset [<dir>]  # installs or switches the developer tools
  3   nvram -f=<file>  # changes firmware variables
