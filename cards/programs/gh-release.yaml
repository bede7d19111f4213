version: 1
program: gh release
about: Lists, publishes and deletes GitHub releases.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text> -t|--title=<text> -n|--notes=<text> -F|--notes-file=<file>
checked: "2.102.0"
operations: |
  0   list|ls|view|verify|verify-asset [-L|--limit=<number>] [<version>]  # lists or shows releases
  1   download [-p|--pattern=<text>] [-D|--dir=<dir>] [<version>]  # downloads a release's files
  3   create|new [--generate-notes] [-p|--prerelease] [--target=<branch>] [<version>]  # publishes a release
  2   create|new -d|--draft [--generate-notes] [<version>]  # drafts a release
  3   create|new|edit --draft=false <version>  # publishes a release
  2   edit [--latest] <version>  # changes a release's details
  3   upload <version> <file>  # publishes files in a release
  3d  upload --clobber <version> <file>  # replaces a release's files
  3d  delete [-y|--yes] [--cleanup-tag] <version>  # deletes a release
  3d  delete-asset [-y|--yes] <version> <file>  # deletes a file from a release
