version: 1
program: cdk
about: Deploys AWS CloudFormation stacks from code.
aliases: [aws-cdk]
options: --profile=<env> -c|--context=<pair> -a|--app=<text> --all
operations: |
  0   diff|list|ls|doctor|metadata|notices|drift [<name>]  # shows stacks or what would change
  1   synth|synthesize|init|context|acknowledge|migrate [<name>]  # builds templates or sets up the project
  2ap deploy|watch|bootstrap|import|rollback [--hotswap] [<name>]  # deploys stacks
  3   deploy --require-approval=never [<name>]  # deploys stacks with no look at access changes
  3d  gc  # deletes unused assets
  4d  destroy [-f|--force] [<name>]  # deletes stacks and their resources
