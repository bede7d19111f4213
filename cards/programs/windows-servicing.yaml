version: 1
suite: windows-servicing
about: Repairs Windows and installs features and MSI packages with dism, sfc and msiexec.
operations: |
  0   dism [/online] /get-features|/get-featureinfo|/get-packages|/get-drivers|/get-capabilities|/get-wiminfo|/get-imageinfo  # shows features and packages
  0   dism [/online] /cleanup-image /checkhealth|/scanhealth|/analyzecomponentstore  # checks the system image
  2a  dism [/online] /cleanup-image /restorehealth|/startcomponentcleanup  # repairs or tidies the system image
  3d  dism [/online] /cleanup-image /startcomponentcleanup /resetbase  # makes installed updates permanent
  3   dism [/online] /enable-feature|/disable-feature|/add-package|/remove-package|/add-driver|/remove-driver|/add-capability|/remove-capability [/featurename=<name>] [/all] [/norestart]  # changes the system's features or drivers
  4d  dism /apply-image|/apply-ffu  # overwrites a drive with an image
  0   sfc /verifyonly|/verifyfile  # checks system files
  2   sfc /scannow|/scanfile  # repairs system files
  2   msiexec /i|/package|/p|/update|/fa <file> [/qn] [/quiet] [/norestart]  # installs or repairs a program
  3   msiexec /i|/package http* [/qn]  # installs a program straight from the web
  2a  msiexec /x|/uninstall <file> [/qn] [/quiet]  # removes a program
  2   gpupdate [/force]  # applies group policy
  0   gpresult [/r]  # shows group policy
  3   regsvr32 [/s] [/u] <file>  # registers or unregisters a system library
