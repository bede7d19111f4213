version: 1
program: lando
about: Runs projects and their databases in local containers.
options: -y|--yes
operations: |
  0   info|list|logs|version|config  # shows the projects
  1   init|start|stop|restart|rebuild|poweroff|db-export  # starts, stops or sets up the project
  4d  db-import|pull [<file>]  # replaces the project's database
  4d  destroy  # deletes the project's containers and databases
  3   push  # sends code or data to the hosted site
