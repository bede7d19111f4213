version: 1
suite: windows-backups
about: Manages Windows shadow copies and backups with vssadmin and wbadmin.
operations: |
  0   vssadmin list shadows|shadowstorage|volumes|writers|providers  # lists shadow copies
  1   vssadmin create shadow [/for=<name>]  # takes a shadow copy
  4d  vssadmin delete shadows|shadowstorage [/all] [/quiet] [/for=<name>]  # deletes shadow copies, from which files are restored
  3d  vssadmin resize shadowstorage [/maxsize=<number>]  # resizes shadow storage, which can drop copies
  0   wbadmin get versions|status|items|disks  # lists backups
  2   wbadmin start backup|systemstatebackup [-quiet]  # takes a backup
  4d  wbadmin start recovery|systemstaterecovery|sysrecovery [-quiet]  # overwrites data with a backup
  4d  wbadmin delete backup|catalog|systemstatebackup [-quiet]  # deletes backups or their catalogue
  3   wbadmin enable|disable|stop backup|job  # changes or stops backups
