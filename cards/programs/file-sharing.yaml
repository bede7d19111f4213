version: 1
suite: file-sharing
about: Exports and mounts network file systems with NFS, Samba and SSHFS.
operations: |
  0   exportfs [-v] [-s]  # lists exported folders
  3   exportfs -a|-r|-u|-o [<dir>]  # changes which folders other machines may mount
  0   showmount [-e] [<host>]  # lists a server's exports
  0   smbstatus|testparm [-s]  # shows Samba's state or configuration
  0   smbclient -L|--list <host> [-U=<user>]  # lists a server's shares
  2   smbclient <host> [-U=<user>] [-c=<text>]  # reads or changes files on a share
  3   smbpasswd [-a] [-x] [-d] [-e] <user>  # changes a Samba account
  1   sshfs [-o=<pair>] <host> <dir>  # mounts another machine's folder
