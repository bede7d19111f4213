version: 1
program: adb
about: Controls Android devices and emulators.
options: -s=<id> -d -e
operations: |
  0   devices|version|logcat|get-state|bugreport|wait-for-device  # shows devices or logs
  1   install|push|pull|forward|reverse|connect|disconnect|start-server|kill-server [-r] [<file>]  # copies to or connects with a device
  0   shell getprop|dumpsys|ls|ps|df  # inspects the device
  1   shell am|input|screencap|monkey|uiautomator  # drives an app on the device
  0   shell pm list|path  # lists the device's apps
  2d  uninstall <package>  # removes an app with its data
  2da shell pm clear|uninstall <package>  # erases an app's data
  3d  shell rm -r|-R [-f] <dir>  # deletes a folder on the device
  2   reboot|root|unroot|tcpip [<name>]  # restarts the device or its debugger
  3   remount|disable-verity|sideload [<file>]  # changes the device's system
