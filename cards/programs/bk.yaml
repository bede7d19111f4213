version: 1
program: bk
about: Buildkite's command line for builds, pipelines and agents.
options: -p|--pipeline=<name>
operations: |
  0   build|pipeline|agent|job|cluster|artifacts list|view|watch|validate|log [<id>]  # lists or shows builds and pipelines
  2p  build|job create|new|rebuild|retry|unblock|cancel [-b|--branch=<branch>] [<id>]  # starts or stops a build
  2   agent stop|pause|resume <id>  # stops or resumes an agent
  2   pipeline create [<name>]  # creates a pipeline
  3   package push <name>  # publishes a package
