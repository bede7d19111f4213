version: 1
program: goreleaser
about: Builds and publishes releases of Go programs.
options: -f|--config=<file> --clean
operations: |
  0   check|healthcheck  # checks the configuration
  1   init|build [--snapshot] [--single-target]  # builds the programs
  3   release  # publishes a release
  1   release --snapshot  # builds a release without publishing it
  1   release --skip=publish|publish,*  # builds a release without publishing it
