version: 1
program: rbd
about: Manages Ceph block images.
options: -p|--pool=<name> --id=<user>
operations: |
  0   ls|list|info|du|status|diff|showmapped|children [<name>]  # shows images
  0   snap|trash ls|list [<name>]  # lists snapshots or the trash
  2p  create|clone|cp|copy|import|export|map|unmap|resize|rename|mv|flatten <name>  # creates or changes an image
  2p  snap|trash create|protect|unprotect|mv|move|restore <name>  # makes a snapshot, or moves an image to the trash
  3d  snap rm|remove <name>  # deletes a snapshot
  4d  resize --allow-shrink <name>  # cuts off the end of an image
  4d  snap rollback|revert|purge <name>  # discards an image's changes or all its snapshots
  4d  trash rm|remove|purge [<name>]  # deletes images for good
  4d  rm|remove <name>  # deletes an image with its data
  3d  mirror image|pool promote|demote|resync|disable <name>  # changes which copy counts, and can discard the other
