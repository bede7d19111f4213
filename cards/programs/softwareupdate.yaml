version: 1
program: softwareupdate
about: Lists and installs macOS updates.
options: --agree-to-license --verbose
operations: |
  0   -l|--list|--history|--list-full-installers  # lists updates
  1   -d|--download|--fetch-full-installer [<name>]  # downloads updates
  2   --install-rosetta  # installs Rosetta
  3   -i|--install [-a|--all] [-r|--recommended] [-R|--restart] [<name>]  # updates the operating system, which may restart it
