version: 1
service: convex
about: Inspects a Convex deployment's tables, functions and environment.
operations: |
  0   status|tables|data|functionSpec|logs|runOneoffQuery|insights deploymentSelector=<name>  # reads tables, functions or logs
  3   envList|envGet name=<name>  # shows environment variables with their secret values
  2p  envSet deploymentSelector=<name> name=<name>  # sets an environment variable
  3d  envRemove name=<name>  # removes an environment variable
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
