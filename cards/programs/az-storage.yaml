version: 1
program: az storage
about: Manages Azure storage accounts, blobs, files and queues.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --account-name=<env> --account-key=<id> -c|--container-name=<name> --auth-mode=<name> --connection-string=<text>
dry_run: --dryrun
operations: |
  0   <name> [<name>] list|show|exists|query|peek|url|check-name  # lists or shows stored things
  1   blob|file download|download-batch [-f|--file=<file>]  # downloads files
  2p  <name> [<name>] create|update|upload|upload-batch|start|put|insert|merge|undelete|snapshot [--overwrite]  # writes files or changes storage
  3d  blob sync  # uploads files and deletes those that the source lacks
  3   account keys list|renew  # shows or replaces the account's keys
  3   <name> show-connection-string|generate-sas  # shows a credential
  4   container create|set-permission --public-access=blob|container  # makes the files public
  3   account update --allow-blob-public-access=true  # lets containers be made public
  3d  <name> [<name>] delete  # deletes a stored thing
  3d  remove  # deletes files
  4d  remove --recursive  # deletes every file under the path
  4d  blob|file|message delete-batch|clear  # deletes many files or messages
  4d  account|container|share|table|queue|fs delete  # deletes a store and all that is in it
  3   account update --default-action=Allow  # opens the account to every network
  3   account management-policy create|update  # sets rules that can expire files
  3   account blob-service-properties update --enable-delete-retention|--enable-versioning=false  # stops keeping deleted files
