version: 1
program: ollama
about: Runs language models locally.
operations: |
  0   list|ls|ps|show [<name>]  # shows models
  1   serve|start|run|pull|create|cp|stop|signin|signout [-f=<file>] [<name>]  # fetches, builds or runs a model
  2   rm <name>  # removes a downloaded model
  3   push <name>  # publishes a model
