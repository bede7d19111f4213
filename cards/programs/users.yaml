version: 1
suite: users
about: Creates, changes and deletes Unix accounts, groups, passwords and sudo rules.
operations: |
  3   useradd|adduser [-m|--create-home] [-r|--system] [-s|--shell=<file>] [-G|--groups=<name>] [--disabled-password] <user>  # creates an account or adds it to a group
  3d  userdel|deluser [-f|--force] <user>  # deletes an account
  4d  userdel|deluser -r|--remove|--remove-home|--remove-all-files <user>  # deletes an account and its home directory
  3   usermod [-a|--append] [-G|--groups=<name>] [-s|--shell=<file>] [-d|--home=<dir>] [-l|--login=<name>] <user>  # changes an account or its groups
  3   usermod|passwd -L|-l|--lock <user>  # locks a user out
  4   usermod|useradd -o|--non-unique -u|--uid=0 <user>  # makes an account a second root
  3   passwd [-u|--unlock] [-e|--expire] [--stdin] [<user>]  # changes an account's password
  4   passwd -d|--delete <user>  # lets anyone into an account without a password
  0   passwd -S|--status [-a] [<user>]  # shows a password's status
  3   chpasswd|newusers [-e] [<file>]  # sets accounts' passwords
  0   chage -l|--list <user>  # shows when a password expires
  3   chage [-E=<text>] [-M=<number>] [-d=<number>] <user>  # changes when an account or password expires
  2   groupadd|addgroup [-r|--system] [-g|--gid=<number>] <name>  # creates a group
  3d  groupdel|delgroup <name>  # deletes a group
  3   groupmod [-n=<name>] [-g=<number>] <name>  # changes a group
  3   gpasswd [-a|--add=<user>] [-d|--delete=<user>] [-M=<user>] <name>  # changes who is in a group
  2   chsh|chfn [-s|--shell=<file>] [<user>]  # changes a login shell or a user's details
  3   visudo|vipw|vigr [-f|--file=<file>]  # edits accounts or who may act as root
  0   visudo -c|--check [-f|--file=<file>]  # checks the sudo rules
  0x  useradd -D  # shows the defaults for new accounts
