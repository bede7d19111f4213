version: 1
program: pod
about: Installs and publishes CocoaPods libraries.
operations: |
  0   list|search|outdated|env [<package>]  # shows pods
  1   init|install|update|deintegrate|setup|cache|lib|spec [--repo-update] [<package>]  # changes or checks the project's pods
  1   repo update|add|list|remove  # changes the local spec repositories
  3   trunk|repo push [<file>]  # publishes the pod
  3   trunk add-owner|remove-owner|deprecate <package>  # changes a published pod's owners or standing
  3d  trunk delete <package> <version>  # removes a published version
