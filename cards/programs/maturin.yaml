version: 1
program: maturin
about: Builds and publishes Python packages written in Rust.
options: -m|--manifest-path=<file> -r|--release
operations: |
  0   list-python  # lists interpreters
  1   new|init|build|develop|sdist|generate-ci [<name>]  # builds the package
  3   publish|upload [<file>]  # publishes the package
