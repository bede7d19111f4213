version: 1
program: buf
about: Lints Protocol Buffers, generates code from them and publishes them.
operations: |
  0   lint|breaking|ls-files|stats [--against=<url>] [<dir>]  # checks the schemas
  1   build|generate|format|export|convert|dep|mod|config [-w] [<dir>]  # builds, formats or generates files
  3   push [<dir>]  # publishes the module
  3d  registry module|organization|plugin delete <name>  # deletes it from the registry
