version: 1
program: hf
about: Command line of the Hugging Face Hub for models and datasets.
aliases: [huggingface-cli]
options: --repo-type=<name> --revision=<branch> --token=<name>
dry_run: --dry-run
operations: |
  0   whoami|env|version|scan-cache  # shows the account or the cache
  0   auth|cache|jobs|models|datasets|spaces whoami|list|ls|scan|ps|logs|inspect|info [<name>]  # shows the account, cache or jobs
  1   download|login|logout|delete-cache [--local-dir=<dir>] [<name>]  # downloads files or changes local state
  1   auth|cache login|logout|switch|delete|rm|prune  # changes the local login or cache
  3   auth token  # shows the access token
  2   repo|repos|jobs create|tag|branch|run|cancel [<name>]  # creates a repository or runs a job
  3   upload|upload-large-folder <name> [<dir>]  # publishes files on the Hub
  2   upload|upload-large-folder --private <name>  # uploads files to a private repository
  3d  repo-files delete <name>  # deletes files from a repository
  4d  repo|repos delete <name>  # deletes a repository and its history
  0   buckets|repos|endpoints|collections|discussions|papers|webhooks|spaces list|ls|info|describe|search|hardware [<name>]  # shows what is on the Hub
  2   cp|sync <dir> <dir>  # copies files to or from the Hub
  2   buckets create|cp|sync|move <name>  # creates or writes to a bucket
  3d  sync --delete <dir> <dir>  # makes the destination match, deleting its other files
  3d  buckets sync --delete <dir> <dir>  # makes the destination match, deleting its other files
  3d  buckets remove|rm <name>  # deletes files from a bucket
  4d  buckets delete <name>  # deletes a bucket
  3d  repo|repos delete-files <name>  # deletes files from a repository
  2   repo|repos duplicate|move|settings <name>  # copies, moves or changes a repository
  4   repo|repos settings --public|--no-private <name>  # makes a repository public
  2p  endpoints|spaces deploy|update|pause|resume|restart|scale-to-zero|settings <name>  # deploys or changes a hosted model or app
  3d  endpoints|collections|webhooks delete <name>  # deletes it from the Hub
  3d  repo-files <name> delete <file>  # deletes files from a repository
