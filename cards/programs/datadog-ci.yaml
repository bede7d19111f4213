version: 1
program: datadog-ci
about: Sends build results to Datadog and instruments cloud functions.
dry_run: --dry-run
operations: |
  2   junit|sourcemaps|sarif|sbom|dsyms|coverage|git-metadata upload [--service=<name>] [<dir>]  # uploads build results
  2   synthetics run-tests [-p|--public-id=<id>]  # runs synthetic tests
  2   tag|measure|deployment|dora  # records a build or a deployment
  2p  lambda|cloud-run|stepfunctions instrument|uninstrument [-f|--function=<name>]  # changes deployed functions' configuration
