version: 1
program: kustomize
about: Builds Kubernetes manifests from overlays.
operations: |
  0   build [--enable-helm] [<dir>]  # prints the manifests
  0   version|cfg [<name>]  # shows facts
  1   create|init|edit|localize [<name>]  # edits the kustomization file
