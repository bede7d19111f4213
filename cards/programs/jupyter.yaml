version: 1
program: jupyter
about: Runs and converts Jupyter notebooks.
options: --port=<number> --no-browser
operations: |
  0   kernelspec|labextension|server|notebook|lab list  # lists kernels, extensions or servers
  1   lab|notebook|server|console|execute|run|trust|nbconvert|kernelspec|labextension|troubleshoot [--to=<name>] [--execute] [--inplace] [<file>]  # runs or converts notebooks
  2a  lab|notebook|server --ip=0.0.0.0  # serves notebooks to the whole network
