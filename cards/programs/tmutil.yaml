version: 1
program: tmutil
about: Controls Time Machine backups on macOS.
operations: |
  0   status|version|list*|latestbackup|destinationinfo|isexcluded|compare|machinedirectory|uniquesize|verifychecksums [<dir>]  # shows the backups
  1   localsnapshot|snapshot|startbackup  # makes a backup
  2   enable|stopbackup|addexclusion|removeexclusion|restore [<dir>]  # changes what is backed up, or restores files
  3   disable|setdestination|removedestination [<dir>]  # stops or redirects backups
  3d  deletelocalsnapshots|thinlocalsnapshots <name>  # deletes local snapshots
  4d  delete [-d=<dir>] [-t=<name>] [<dir>]  # deletes backups
