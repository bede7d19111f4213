version: 1
program: twine
about: Uploads Python packages to PyPI.
checked: "4.0.2"
operations: |
  0   check [--strict] <file>  # checks a built package
  3   upload [-r|--repository=<name>] [--repository-url=<url>] [-u=<user>] [-p=<text>] [--skip-existing] <file>  # publishes the package
