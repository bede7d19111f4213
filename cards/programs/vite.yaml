version: 1
program: vite
about: Builds and serves web apps with Vite.
options: -c|--config=<file> -m|--mode=<env> --port=<number>
operations: |
  1   dev|serve|build|preview|optimize [--host]  # builds or serves the app
  1   [--host] [--open]  # serves the app
