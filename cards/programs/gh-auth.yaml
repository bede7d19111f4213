version: 1
program: gh auth
about: Signs in to GitHub and shows its token.
options: -h|--hostname=<host> -u|--user=<user>
checked: "2.102.0"
operations: |
  0   status [-a|--active]  # shows who is signed in
  3   status -t|--show-token  # shows the access token
  3   token  # shows the access token
  2   login [-w|--web] [--with-token]  # signs in and stores a token
  1   switch|setup-git  # picks the account that is used
  2   logout  # forgets the stored token
  2   refresh  # renews the token
  3   refresh -s|--scopes=<name>  # gives the token more rights
