version: 1
program: helm
about: Installs and upgrades Kubernetes applications from charts.
options: -n|--namespace=<env> --kube-context=<env> --kubeconfig=<file> -f|--values=<file> --set=<pair> --version=<version> --timeout=<number> -o|--output=<name> --debug --wait
dry_run: --dry-run
checked: "4.2.0"
operations: |
  0   list|ls|status|history|hist|search|show|inspect|template|lint|verify|version|env|diff|get [-A] [-a|--all] [<name>]  # shows releases or charts
  0   repo|plugin|dependency|dep list|ls  # lists repositories, plugins or dependencies
  1   repo add|update|up|remove|rm|index [<name>]  # changes the local list of repositories
  1   dependency|dep update|up|build [<dir>]  # fetches a chart's dependencies
  1   create|package|pull|fetch <name>  # creates, packs or fetches a chart
  1   registry login|logout <host>  # signs in or out
  2   plugin install|update|uninstall <name>  # changes the client's plugins
  2p  install|upgrade [-i|--install] [--atomic] [--create-namespace] [--reuse-values] <name>  # installs or upgrades a release
  3d  upgrade --force <name>  # replaces a release's resources
  2p  rollback|test <name>  # rolls back or tests a release
  3d  uninstall|delete|del|un [--keep-history] <name>  # removes a release and its resources
  3   push <file> <url>  # publishes a chart
  0   get metadata|notes <name>  # shows a release's details or notes
  3   get all|hooks|manifest|values [-a|--all] <name>  # shows a release's values or manifests, with the secrets in them
  3   status --debug <name>  # shows a release's values, with the secrets in them
  3   status -o|--output=json|yaml <name>  # shows a release's values, with the secrets in them
  0   show|inspect all|chart|crds|readme|values <name>  # shows a chart
  3d  upgrade --force-replace <name>  # replaces a release's resources
  3   secrets decrypt|dec|view <file>  # shows decrypted secrets
  2p  secrets install|upgrade <name>  # installs or upgrades a release
  3d  secrets uninstall|delete <name>  # removes a release and its resources
  3   cm-push <file>  # publishes a chart
  3d  upgrade --reset-values <name>  # upgrades a release, and discards its settings
  3d  rollback --force <name>  # replaces a release's resources
