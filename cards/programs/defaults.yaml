version: 1
program: defaults
about: Reads and writes macOS preferences.
options: -currentHost -host=<host>
operations: |
  0   read|read-type|domains|find|export [-g] [<name>]  # shows preferences
  1   write|rename [-g] <name> [-bool|-int|-string|-float]  # changes one of the user's preferences
  2d  delete|import [-g] <name>  # deletes or replaces preferences
  3   write|delete|import /Library/*|/System/* <name>  # changes a preference of the whole system
  3   write com.apple.LaunchServices LSQuarantine [-bool] <text>  # changes whether downloads are checked
  3   write com.apple.screensaver askForPassword|askForPasswordDelay <number>  # changes whether the screen locks
