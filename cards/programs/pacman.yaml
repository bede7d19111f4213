version: 1
program: pacman
about: Installs and removes Arch Linux packages.
aliases: [yay, paru]
options: --noconfirm --needed -q|--quiet
dry_run: --print
operations: |
  0   -Q|--query|-F|--files [-i] [-l] [-s] [-o] [-e] [-d] [-t] [<package>]  # shows packages
  0   -S|--sync -s|--search|-i|--info <package>  # looks packages up
  2   -S|--sync|-U|--upgrade [-y] [-c] [<package>]  # installs packages on the machine
  2p  -S|--sync -u|--sysupgrade [-y]  # upgrades the machine's packages
  2p  -R|--remove [-s] [-n] <package>  # removes packages
  3d  -R|--remove -d|--nodeps|-c|--cascade <package>  # removes packages whatever depends on them
