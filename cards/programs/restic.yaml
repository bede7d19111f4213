version: 1
program: restic
about: Encrypted, deduplicated backups.
options: -r|--repo=<dir> -p|--password-file=<file> --tag=<name> --host=<host> --json -v|--verbose
dry_run: -n|--dry-run
checked: "0.14.0"
operations: |
  0   snapshots|ls|find|diff|stats|check|list|cat|dump|version [<id>]  # shows or checks the backups
  3   cat masterkey  # shows the repository's key
  1   init|mount|cache [<dir>]  # creates or mounts a repository
  2   backup|copy|tag|unlock|migrate|recover|rewrite [<dir>]  # makes or maintains backups
  2   restore [-t|--target=<dir>] <id>  # writes a backup's files into a folder
  3d  restore -t|--target=/|~ <id>  # overwrites files with a backup
  3d  restore --delete <id>  # restores a backup, and deletes the files that it lacks
  4d  forget [--prune] [--keep-last=<number>] [--keep-daily=<number>] [<id>]  # deletes backups
  3d  prune  # erases the data of forgotten backups
  4d  rewrite|repair --forget  # replaces backups with ones that lack files
  2   repair index|packs|snapshots  # repairs the repository
  0   key list  # lists the keys
  3   key add|passwd|remove [<id>]  # changes who can open the backups
  2   rebuild-index|self-update|generate  # rebuilds the index or updates the program
  3   dump <id> *id_rsa|*id_ed25519|*.env|*.key|*.pem|*credentials  # shows a file of secrets from a backup
