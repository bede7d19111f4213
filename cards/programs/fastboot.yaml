version: 1
program: fastboot
about: Flashes and erases Android devices.
options: -s=<id>
operations: |
  0   devices|getvar [<name>]  # shows devices
  2   reboot|reboot-bootloader|boot|continue [<file>]  # restarts the device
  3d  flash|flashall|update [<name>]  # overwrites the device's system
  4d  erase|format <name>  # erases a partition of the device
  4d  -w  # erases all the user's data on the device
  4d  flashing|oem unlock|lock  # changes the bootloader's lock, which wipes the device
