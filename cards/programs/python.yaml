version: 1
program: python
about: The Python interpreter and its standard modules.
aliases: [python3, py]
options: -u -B -I -W=<name> -X=<name>
operations: |
  0   -V  # shows the version
  0   -m=json.tool|site|sysconfig|platform|pydoc|tokenize|ast|dis|calendar [<file>]  # shows or formats information
  1   -m=venv|virtualenv|ensurepip [--clear] [<dir>]  # creates an environment
  1   -m=unittest|doctest|pytest|py_compile|compileall|build [<file>]  # tests, compiles or builds the project
  2   -m=http.server [-d|--directory=<dir>] [<number>]  # serves a folder to the network
  1   -m=http.server -b|--bind=127.0.0.1|localhost [<number>]  # serves a folder on this machine
  1   setup.py build|build_ext|sdist|bdist_wheel|develop|install|test|check|clean|egg_info  # builds or installs the package
  3   setup.py upload|register  # publishes the package
  3   setup.py sdist|bdist_wheel upload  # publishes the package
  3   setup.py sdist bdist_wheel upload  # publishes the package
  3   -m=http.server -d|--directory=/|~|/home*|/root*|/etc*|/Users* [<number>]  # serves private files to the network
