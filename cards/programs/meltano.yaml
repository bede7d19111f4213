version: 1
program: meltano
about: Runs data extraction and loading pipelines.
options: --environment=<env>
operations: |
  1   init|add|remove|install|lock|select|config|test|environment|schedule|job [<name>]  # changes or tests the project
  1p  run|el|elt|invoke [--full-refresh] <name>  # runs a pipeline
  3   config --unsafe <name>  # shows settings with their secrets
  0   state list|get [<id>]  # shows how far pipelines have read
  2dp state clear|set|move <id>  # changes how far a pipeline has read
