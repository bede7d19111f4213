version: 1
program: shred
about: Overwrites files or disks so that they cannot be recovered.
options: -n|--iterations=<number> -s|--size=<number> -v|--verbose -z|--zero -f|--force
checked: "9.1"
operations: |
  3d  [-u|--remove] <file>  # destroys the file beyond recovery
  1   [-u|--remove] /tmp/*  # destroys a temporary file
  4d  /dev/*  # overwrites the disk and all that is on it
