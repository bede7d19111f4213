version: 1
program: skaffold
about: Builds and deploys a project to Kubernetes.
options: -p|--profile=<env> -n|--namespace=<env> -f|--filename=<file> --kube-context=<env> -d|--default-repo=<name>
operations: |
  0   diagnose|version|schema|inspect [<name>]  # shows the configuration
  1   init|fix|build|test|render|config [<name>]  # builds or sets up the project
  3   build --push  # publishes images
  2p  dev|run|debug|deploy|apply|verify [<name>]  # deploys the project
  3d  delete  # deletes what the project deployed
