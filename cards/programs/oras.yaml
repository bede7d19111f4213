version: 1
program: oras
about: Stores files as artifacts in OCI registries.
options: -u|--username=<user> --registry-config=<file> --plain-http
operations: |
  0   discover|resolve|version [<image>]  # looks up an artifact
  0   repo|manifest|blob ls|tags|fetch|fetch-config <image>  # reads from a registry
  1   pull|login|logout <image>  # downloads an artifact, or signs in or out
  3   [manifest|blob] push|attach|cp|copy|tag <image>  # publishes an artifact
  3d  manifest|blob delete [-f|--force] <image>  # deletes an artifact from its registry
