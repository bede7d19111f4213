version: 1
program: VBoxManage
about: Manages VirtualBox virtual machines.
aliases: [vboxmanage]
options: --nologo
operations: |
  0   list|showvminfo|showmediuminfo|getextradata [<name>]  # shows machines
  1   startvm|createvm|clonevm|modifyvm|import|export|createmedium|storagectl|storageattach|registervm|sharedfolder|guestcontrol <name>  # creates, starts or changes a machine
  2   controlvm|unregistervm|discardstate <name>  # stops or unregisters a machine
  1   snapshot <name> take|list  # takes or lists snapshots
  3d  snapshot <name> delete|restore|restorecurrent  # deletes a snapshot or reverts to one
  3d  unregistervm|closemedium --delete|--delete-all <name>  # deletes a machine or disk for good
