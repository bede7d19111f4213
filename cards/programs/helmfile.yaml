version: 1
program: helmfile
about: Deploys a declared set of Helm releases.
options: -f|--file=<file> -e|--environment=<env> -l|--selector=<pair> -n|--namespace=<env> --kube-context=<env>
operations: |
  0   diff|template|lint|list|status|build|version  # shows releases or what would change
  1   deps|repos|fetch|init|write-values|cache  # fetches charts
  2p  apply|sync|test [--skip-deps]  # installs or upgrades the releases
  4d  destroy|delete  # removes every release in the file
  3   build --embed-values  # shows the releases with their decrypted secrets
