version: 1
suite: kernel-modules
about: Loads and unloads kernel modules and rebuilds the boot image.
operations: |
  3   modprobe|insmod [-v] <name>  # loads code into the kernel
  3   modprobe -r|--remove <name>  # unloads a kernel module
  0   modprobe -n|--dry-run|-c|--showconfig|--show-depends <name>  # shows what would be loaded
  0   modprobe -n|--dry-run|-c|--showconfig|--show-depends  # shows what would be loaded
  3   rmmod [-f] <name>  # unloads a kernel module
  0   modinfo <name>  # describes a module
  2   depmod [-a]  # rebuilds the module index
  0   dkms status  # lists modules
  3   dkms install|remove|uninstall|autoinstall [<name>]  # changes the installed kernel modules
  3   update-initramfs|dracut|mkinitcpio [-u] [-f] [-P] [-k=<version>]  # rebuilds the image that the machine boots from
  0   modprobe -n|--dry-run -r|--remove <name>  # shows what would be unloaded
