version: 1
program: dbt
about: Builds and tests SQL models in a data warehouse.
options: -t|--target=<env> -s|--select=<name> --exclude=<name> --profiles-dir=<dir> --project-dir=<dir> --vars=<text> --threads=<number>
operations: |
  0   ls|list|debug|parse|show|test [--limit=<number>]  # inspects or tests the models
  0   source freshness  # checks how recent the sources are
  1   init|deps|clean|compile|docs [<name>]  # writes project files
  1p  run|build|seed|snapshot|retry|clone  # builds the models' tables
  2ap run|build|seed -f|--full-refresh  # drops incremental tables, and builds them again
  2p  run-operation [--args=<text>] <name>  # runs a macro in the warehouse
  3d  run-operation drop*|delete*|truncate*  # runs a macro that removes tables or rows
