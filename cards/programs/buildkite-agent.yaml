version: 1
program: buildkite-agent
about: Runs Buildkite jobs and passes data between their steps.
operations: |
  0   meta-data|step|artifact get|exists|keys|search|shasum [<name>]  # shows a build's data
  1   artifact download <file>  # downloads artifacts
  2   artifact|pipeline upload [<file>]  # adds artifacts or steps to the build
  2   meta-data|step|build set|update|cancel [<name>]  # changes the build
  2   annotate [<text>]  # adds a note to the build
  3   secret|oidc get|request-token [<name>]  # shows a secret
  3   start  # lets Buildkite run jobs on this machine
