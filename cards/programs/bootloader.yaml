version: 1
suite: bootloader
about: Installs GRUB and changes EFI boot entries.
operations: |
  3   update-grub|update-grub2  # rewrites the boot menu
  0   grub-mkconfig|grub2-mkconfig  # prints a boot menu
  3   grub-mkconfig|grub2-mkconfig -o|--output=<file>  # rewrites the boot menu
  3d  grub-install|grub2-install [--target=<name>] [<device>]  # overwrites the boot loader
  3   grub-set-default|grub2-set-default|grub-reboot <number>  # changes what the machine boots
  0x  efibootmgr [-v|--verbose]  # lists boot entries
  3   efibootmgr -c|--create|-o|--bootorder|-n|--bootnext|-A|--inactive [<number>]  # changes what the machine boots
  3d  efibootmgr -B|--delete-bootnum [-b=<number>]  # deletes a boot entry
  0x  bootctl [status|list]  # shows the boot loader
  3   bootctl install|update|remove|set-default [<id>]  # changes the boot loader
