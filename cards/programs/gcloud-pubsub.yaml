version: 1
program: gcloud pubsub
about: Manages Pub/Sub topics and subscriptions.
aliases: [gcloud alpha pubsub, gcloud beta pubsub]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   <name> list|describe|list-subscriptions|get-iam-policy [<name>]  # shows topics and subscriptions
  1   subscriptions pull <name>  # reads messages
  2p  <name> create|update|publish|modify-push-config [--message=<text>] <name>  # publishes a message or changes a topic
  3d  subscriptions pull --auto-ack <name>  # reads messages and removes them
  3d  subscriptions seek|ack <name>  # skips or removes messages
  3d  <name> delete|detach-subscription <name>  # deletes a topic or subscription with its waiting messages
  3   <name> add-iam-policy-binding|set-iam-policy <name>  # changes who may publish or read
