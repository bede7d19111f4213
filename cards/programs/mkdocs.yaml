version: 1
program: mkdocs
about: Builds, serves and publishes documentation sites.
options: -f|--config-file=<file>
operations: |
  1   new|build|serve|get-deps [-s|--strict] [-c|--clean]  # builds or serves the documentation
  3   gh-deploy [--force]  # publishes the documentation site
