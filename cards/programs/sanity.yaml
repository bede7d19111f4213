version: 1
program: sanity
about: Manages Sanity studios and their content.
options: --dataset=<env>
operations: |
  1   dev|start|build|init|typegen|schema|login|logout  # builds or runs the studio
  0   dataset|documents|projects|users|cors list|get|query [<name>]  # shows content or settings
  1   dataset export <name>  # downloads a dataset
  2p  dataset|documents create|copy|import <name>  # adds content
  4d  dataset import --replace <file>  # overwrites documents
  3   deploy|undeploy  # changes the hosted studio
  3d  documents delete <id>  # deletes documents
  4d  dataset delete <name>  # deletes a dataset with all its content
  4   dataset visibility set <name> public  # makes a dataset public
