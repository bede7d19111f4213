version: 1
program: gh repo
about: Creates, clones, configures and deletes GitHub repositories.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text>
checked: "2.102.0"
operations: |
  0   list|ls|view [-L|--limit=<number>] [--visibility=<name>] [-w|--web] [<name>]  # lists or shows repositories
  0   deploy-key|autolink|gitignore|license list|ls|view [<name>]  # lists keys, links or templates
  1   clone <name> [<dir>]  # copies a repository
  1   set-default [<name>]  # picks the repository that commands use
  2   create|new [--private] [--internal] [-s|--source=<dir>] [--push] [-c|--clone] [-d|--description=<text>] [<name>]  # creates a repository
  3   create|new --public [-s|--source=<dir>] [<name>]  # creates a repository that everyone can read
  4   create|new --public --push [-s|--source=<dir>] [<name>]  # publishes the code and its history for everyone to read
  2   fork [--clone] [--remote] [<name>]  # forks a repository
  2   sync [-b|--branch=<branch>] [<name>]  # brings a fork up to date
  3d  sync --force [<name>]  # overwrites a branch with its upstream
  2   edit [-d|--description=<text>] [--add-topic=<name>] [--homepage=<url>] [--enable-issues] [--delete-branch-on-merge] [<name>]  # changes a repository's settings
  3   edit --default-branch=<branch> [<name>]  # changes the default branch for everyone
  3d  edit --visibility=private|internal [--accept-visibility-change-consequences] [<name>]  # hides a repository, which erases its stars and watchers
  4   edit --visibility=public [--accept-visibility-change-consequences] [<name>]  # makes a repository and its history public
  3   rename [-y|--yes] <name>  # renames a repository for everyone
  3   archive [-y|--yes] [<name>]  # makes a repository read-only for everyone
  2   unarchive [-y|--yes] [<name>]  # opens a repository for changes again
  2   autolink create|delete <name>  # changes automatic links
  3   deploy-key add [-w|--allow-write] <file>  # gives a key access to the repository
  3d  deploy-key delete <id>  # removes a deploy key
  4d  delete [--yes] [<name>]  # deletes a repository with its issues and pull requests
  0   read-dir|read-file [<file>]  # shows files of a repository
  3   edit --enable-secret-scanning|--enable-secret-scanning-push-protection=false [<name>]  # turns a repository's protection off
