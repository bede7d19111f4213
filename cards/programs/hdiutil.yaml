version: 1
program: hdiutil
about: Creates and mounts macOS disk images.
options: -quiet -verbose
operations: |
  0   info|imageinfo|verify|checksum|isencrypted [<file>]  # shows or checks an image
  1   attach|mount|detach|unmount|eject [-nobrowse] [-force] [-mountpoint=<dir>] <file>  # mounts or unmounts an image
  1   create|convert|makehybrid|compact [-volname=<name>] [-srcfolder=<dir>] [-format=<name>] [-ov] <file>  # makes a disk image
  2   resize|chpass|burn <file>  # resizes, rekeys or burns an image
