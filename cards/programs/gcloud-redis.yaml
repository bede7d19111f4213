version: 1
program: gcloud redis
about: Manages Memorystore Redis instances.
aliases: [gcloud alpha redis, gcloud beta redis]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   <name> list|describe [<name>]  # shows instances
  2ap instances|clusters create|update|export <name>  # creates, changes or exports an instance
  3   instances failover|upgrade <name>  # interrupts an instance
  3   instances get-auth-string <name>  # shows the password
  4d  instances|clusters delete|import <name>  # deletes or overwrites all the data
