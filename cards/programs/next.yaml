version: 1
program: next
about: Builds and serves Next.js apps.
operations: |
  0   info  # shows the setup
  1   dev|build|start|lint|export|typegen|telemetry [-p|--port=<number>] [<dir>]  # builds, checks or serves the app
