version: 1
program: wandb
about: Command line of Weights and Biases experiment tracking.
options: -p|--project=<name> -e|--entity=<name>
operations: |
  0   status|projects|verify  # shows the settings or projects
  1   init|login|online|offline|enabled|disabled|pull|agent [<name>]  # sets up or runs tracking
  1   artifact get|ls|cache [<name>]  # fetches or lists artifacts
  2   sync|sweep|launch [<dir>]  # uploads runs or starts jobs
  2   artifact put <file>  # uploads an artifact
  3d  sync --clean-force  # deletes local runs
