version: 1
program: cdktf
about: Deploys Terraform stacks from code.
options: -a|--app=<text> -o|--output=<dir>
operations: |
  0   diff|plan|list|output|debug [<name>]  # shows stacks or what would change
  1   init|get|synth|convert|provider|login [<name>]  # builds or sets up the project
  2ap deploy|apply|watch [<name>]  # changes real infrastructure
  3   deploy|apply --auto-approve [<name>]  # changes real infrastructure with no look at the plan
  4d  destroy [--auto-approve] [<name>]  # destroys the stacks' resources
