version: 1
program: gcloud app
about: Deploys applications to App Engine.
aliases: [gcloud alpha app, gcloud beta app]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async -s|--service=<name>
dry_run: --dry-run
operations: |
  0   [versions|services|instances|logs|operations|firewall-rules] list|describe|read|tail|browse [<name>]  # shows the application
  3   deploy [<file>]  # deploys to the live application
  2p  deploy --no-promote [<file>]  # deploys a version that gets no traffic
  2p  create|update  # creates or changes the application
  3   services|versions set-traffic|migrate|stop|start [<name>]  # changes which version serves users
  3   firewall-rules create|update <name>  # changes who can reach the application
  3d  <name> delete <name>  # deletes a version, service or rule
