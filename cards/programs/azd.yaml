version: 1
program: azd
about: The Azure Developer CLI, which provisions and deploys applications.
options: -e|--environment=<env> -C|--cwd=<dir> --no-prompt
dry_run: --preview
operations: |
  0   show|version|monitor  # shows the application
  0   env|template|config list|show  # lists environments or settings
  1   init|restore|build|package  # builds or sets up the project
  1   env|auth|config new|select|set|refresh|login|logout [<name>]  # changes local settings
  3   env get-values|get-value [<name>]  # shows variables, which hold secrets
  3   auth token  # shows an access token
  2ap up|provision|deploy [<name>]  # changes real infrastructure or deploys to it
  4d  down [--force] [--purge]  # deletes all the application's resources
