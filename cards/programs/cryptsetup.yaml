version: 1
program: cryptsetup
about: Sets up and unlocks LUKS encrypted volumes.
options: -d|--key-file=<file> --type=<name> -q|--batch-mode -S|--key-slot=<number>
checked: "2.6.1"
operations: |
  0   status|luksDump|isLuks|luksUUID|benchmark [<device>]  # shows an encrypted volume
  3   luksDump --dump-master-key|--dump-volume-key <device>  # shows the volume's encryption key
  2   open|luksOpen <device> <name>  # unlocks a volume
  2p  close|luksClose|remove|luksResume <name>  # locks or resumes a volume
  4d  luksFormat <device>  # encrypts the device anew, which loses all that is on it
  4d  erase|luksErase <device>  # destroys every key, so the data can never be read
  3d  luksRemoveKey|luksKillSlot|luksChangeKey <device>  # removes or replaces a key
  3   luksAddKey|luksHeaderBackup <device>  # adds a key or copies the key slots
  4d  luksHeaderRestore <device>  # overwrites every key slot
  3   resize|reencrypt|convert|repair|luksSuspend <device>  # rewrites or freezes an encrypted volume
