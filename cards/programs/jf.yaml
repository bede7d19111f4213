version: 1
program: jf
about: JFrog's command line for Artifactory and Xray.
aliases: [jfrog]
options: --server-id=<name> --url=<url>
dry_run: --dry-run
operations: |
  0   rt search|s|ping [<name>]  # searches the artifacts
  0   audit|scan [<file>]  # reports known vulnerabilities
  1   rt download|dl <name>  # downloads artifacts
  2   rt upload|u|copy|cp|set-props|sp|build-publish|bp|repo-create|rc <name>  # uploads or labels artifacts
  3   rt move|mv|build-promote|bpr <name>  # moves or promotes artifacts
  3d  rt delete|del|build-discard|bdi [--quiet] <name>  # deletes the artifacts that match
  3d  rt upload|u --sync-deletes=<dir> <name>  # uploads and deletes the artifacts that are not here
  4d  rt repo-delete|rdel [--quiet] <name>  # deletes a repository with all its artifacts
  3   [rt] access-token-create|atc  # creates and shows a token
  0   config|c show  # shows the servers
  1   config|c add|use|edit|remove [<name>]  # changes the user's servers
  3   config|c export [<name>]  # shows a server's credentials
