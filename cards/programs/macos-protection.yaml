version: 1
suite: macos-protection
about: Controls System Integrity Protection, Gatekeeper, FileVault and privacy permissions on macOS.
operations: |
  0   csrutil [authenticated-root] status  # shows System Integrity Protection
  4   csrutil [authenticated-root] disable  # turns System Integrity Protection off
  3   csrutil enable|clear  # changes System Integrity Protection
  0   spctl --status|-a|--assess|--list [-v] [-t|--type=<name>] [<file>]  # shows Gatekeeper's verdict
  3   spctl --master-disable|--global-disable|--disable  # lets unsigned programs run
  2   spctl --master-enable|--global-enable|--enable  # turns Gatekeeper on
  3   spctl --add|--remove <file>  # changes what Gatekeeper permits
  0   fdesetup status|list|isactive|haspersonalrecoverykey  # shows FileVault
  3   fdesetup enable|add|remove|changerecovery|removerecovery|authrestart  # changes disk encryption or who can unlock it
  4   fdesetup disable  # decrypts the whole disk
  2   tccutil reset <name>  # forgets privacy permissions
  3   tccutil reset All  # forgets every privacy permission of every app
  2   tccutil reset All <id>  # forgets one app's privacy permissions
  0   socketfilterfw --getglobalstate|--listapps|--getblockall|--getstealthmode  # shows the firewall
  3   socketfilterfw --setglobalstate|--setblockall|--setstealthmode|--add|--remove|--unblockapp|--blockapp=<name>  # changes the firewall
