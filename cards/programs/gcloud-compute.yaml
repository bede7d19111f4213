version: 1
program: gcloud compute
about: Manages Compute Engine machines, disks and networks.
aliases: [gcloud alpha compute, gcloud beta compute]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|list-*|get-*|tail-serial-port-output [<name>]  # lists or shows resources
  2p  <name> [<name>] create|update|resize|add-*|set-*|attach-disk|rolling-action|invalidate-cdn-cache [<name>]  # creates or changes a resource
  1   disks snapshot <name>  # takes a snapshot
  2p  instances start|resume <name>  # starts machines
  2p  ssh|scp [--command=<text>] [--tunnel-through-iap] <name>  # connects to a machine
  1   config-ssh|start-iap-tunnel [<name>]  # sets up a connection
  3   firewall-rules create|update [--allow=<name>] [--source-ranges=<host>] <name>  # changes what may reach the machines
  4   firewall-rules create|update --source-ranges=0.0.0.0/0 --allow|--rules=all|*:22|*:3389|*:3306|*:5432|*:6379 <name>  # opens an administrative or database port to the internet
  3   <name> add-iam-policy-binding|set-iam-policy|set-service-account <name>  # changes who has access
  3   project-info add-metadata|remove-metadata  # changes keys or settings for every machine
  3   reset-windows-password <name>  # resets and shows a password
  3   instance-groups managed resize --size=0 <name>  # deletes every machine of the group
  3   <name> [<name>] detach-disk|remove-* <name>  # detaches a part of a resource
  3d  <name> [<name>] delete|delete-* <name>  # deletes a resource
  4d  disks|snapshots delete <name>  # deletes a disk or its backup
  4d  instances delete --delete-disks=all|data <name>  # deletes machines and their data disks
  4   <name> add-iam-policy-binding --member=allUsers|allAuthenticatedUsers <name>  # gives everyone access
  3   instances add-metadata --metadata|--metadata-from-file=*ssh-keys*|*startup-script* <name>  # gives a key or a script access to a machine
  3   instances update --no-deletion-protection <name>  # lets a machine be deleted
  3   os-login ssh-keys add  # lets a key sign in to machines
  2ap instances stop|reset|suspend <name>  # stops or resets machines
  3   commitments|future-reservations create <name>  # commits to paying for capacity
