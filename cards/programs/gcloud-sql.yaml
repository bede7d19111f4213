version: 1
program: gcloud sql
about: Manages Cloud SQL databases, users and backups.
aliases: [gcloud alpha sql, gcloud beta sql]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async -i|--instance=<env>
dry_run: --dry-run
operations: |
  0   <name> list|describe|wait [<name>]  # lists or shows resources
  1   backups create  # takes a backup
  2p  connect [-u|--user=<user>] <name>  # connects to a database
  2ap instances|databases create|clone|patch <name>  # creates or changes a database
  3   instances patch --authorized-networks=<host> <name>  # changes who can reach the database
  4   instances patch --authorized-networks=*0.0.0.0/0* <name>  # opens the database to the internet
  3   instances patch --no-backup|--no-deletion-protection <name>  # turns off a safeguard
  3   instances restart|failover|promote-replica <name>  # interrupts the database
  2p  export sql|csv|bak <name>  # exports data to a bucket
  3d  import sql|csv|bak <name>  # loads data, which can overwrite tables
  3   users create|set-password <name>  # changes database credentials
  3   generate-login-token  # prints a database credential
  3d  users delete <name>  # deletes a database user
  4d  instances|databases|backups delete <name>  # deletes a database or backup
  4d  backups restore <id>  # overwrites the instance with a backup
  4d  instances restore-backup <name>  # overwrites the instance with a backup
  3   instances reset-ssl-config|switchover <name>  # interrupts connections to the database
  3   instances patch --activation-policy=never <name>  # stops the database
  3d  instances patch --database-flags=<pair> <name>  # replaces all the database's flags, and restarts it
