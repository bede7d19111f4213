version: 1
suite: windows-disks
about: Formats, checks, wipes and encrypts Windows disks with diskpart, format, chkdsk, cipher and manage-bde.
operations: |
  4d  diskpart [/s=<file>]  # runs commands that can erase or repartition disks
  4d  format *: [/q] [/y] [/fs=<name>]  # formats the drive, which erases all that is on it
  0   chkdsk [c:|d:] [/scan]  # checks a drive
  3   chkdsk [c:|d:] /f|/r|/x|/b|/spotfix  # repairs a drive, and may take it offline
  0   cipher [/c] [<file>]  # shows which files are encrypted
  3   cipher /e|/d [/s=<dir>] [<file>]  # encrypts or decrypts files
  3d  cipher /w=<dir>  # overwrites free space, so deleted files cannot be recovered
  0   manage-bde -status [c:|d:]  # shows BitLocker's state
  3   manage-bde -protectors -get c:|d:  # shows the recovery password
  3   manage-bde -on|-lock|-unlock|-pause|-resume|-protectors|-changepassword|-forcerecovery c:|d:  # changes a drive's encryption or keys
  4d  manage-bde -protectors -delete c:|d:  # deletes the keys that unlock the drive
  4   manage-bde -off c:|d:  # decrypts the whole drive
  2   defrag [c:|d:] [/o]  # optimises a drive
  0   fsutil fsinfo <name>  # shows a file system's details
  3   fsutil behavior set <text>  # changes how the file system behaves
  4d  fsutil usn deletejournal <text>  # deletes the record of file changes
