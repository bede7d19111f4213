version: 1
program: gcloud container
about: Manages GKE Kubernetes clusters and registry images.
aliases: [gcloud alpha container, gcloud beta container]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --cluster=<env>
dry_run: --dry-run
operations: |
  0   <name> list|describe|list-tags|wait [<name>]  # lists or shows resources
  0   get-server-config  # shows the available versions
  1   clusters get-credentials <name>  # sets up the Kubernetes client
  2ap clusters|node-pools create|create-auto|update|resize <name>  # creates or changes a cluster
  3   clusters resize --num-nodes=0 <name>  # removes every node
  3   clusters|node-pools upgrade|rollback <name>  # replaces the cluster's nodes or control plane
  3   images add-tag|untag <image>  # changes a published tag
  3d  node-pools|images delete <name>  # deletes a node pool or image
  4d  clusters delete <name>  # deletes the cluster and its workloads
  3   clusters update --no-enable-master-authorized-networks|--enable-legacy-authorization|--start-credential-rotation <name>  # changes who can reach the cluster
