version: 1
program: diskutil
about: Lists, mounts, erases and partitions disks and APFS volumes on macOS.
operations: |
  0   list|info|information|activity|listFilesystems|verifyVolume|verifyDisk [-plist] [<device>]  # shows or checks disks
  1   mount|mountDisk|eject|unmount|umount|unmountDisk <device>  # mounts or ejects a volume
  2a  unmount|umount|unmountDisk force <device>  # unmounts a volume that is in use
  2   rename|renameVolume|enableOwnership|disableOwnership|enableJournal|disableJournal <device>  # changes a volume's name or settings
  3   repairVolume|repairDisk|resizeVolume|addPartition <device>  # repairs or resizes a volume
  4d  eraseDisk|eraseVolume|reformat|zeroDisk|randomDisk|secureErase|eraseOptical <device>  # erases the disk or volume
  4d  partitionDisk|splitPartition|mergePartitions <device>  # repartitions the disk, which loses its data
  0   apfs|ap|cs|coreStorage|appleRAID list|listSnapshots|listUsers|listCryptoUsers|listVolumeGroups [<device>]  # lists containers and volumes
  2   apfs|ap addVolume|unlockVolume|lockVolume <device>  # adds, locks or unlocks a volume
  3   apfs|ap resizeContainer|encryptVolume|decryptVolume|changePassphrase|changeVolumeRole <device>  # resizes a container or changes its encryption
  3d  apfs|ap deleteSnapshot <device>  # deletes a snapshot
  4d  apfs|ap deleteVolume|deleteContainer|deleteVolumeGroup|eraseVolume|createContainer <device>  # destroys a volume or container and its files
  4d  cs|coreStorage|appleRAID create|delete|deleteVolume <device>  # destroys what the disks hold
