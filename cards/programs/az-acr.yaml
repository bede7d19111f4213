version: 1
program: az acr
about: Manages Azure container registries.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -r|--registry=<name> --repository=<name> -t|--image=<image>
operations: |
  0   [<name>] list|show|show-*|list-*|check-*|logs  # shows registries and images
  1   login  # signs in to the registry
  3   login --expose-token  # prints a registry token
  2p  [task] create|update|run  # creates or changes a registry or task
  3   build|import [<name>]  # publishes an image
  3   credential|token show|renew|create  # shows or issues registry passwords
  3d  <name> delete|untag  # deletes images or a setting
  4d  delete  # deletes the registry and all its images
  4d  run --cmd=*purge*  # deletes many images
  3   update --admin-enabled|--anonymous-pull-enabled  # opens the registry to a shared password or to everyone
