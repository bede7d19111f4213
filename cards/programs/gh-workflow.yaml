version: 1
program: gh workflow
about: Shows, starts and disables GitHub Actions workflows.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text>
checked: "2.102.0"
operations: |
  0   list|ls|view [-a|--all] [-y|--yaml] [<name>]  # lists or shows workflows
  2p  run [-r|--ref=<branch>] [-f|--raw-field=<pair>] [-F|--field=<pair>] [<name>]  # starts a workflow
  3   run release*|publish* [-r|--ref=<branch>] [-f|--raw-field=<pair>]  # starts a workflow that publishes a release
  2   enable <name>  # turns a workflow on
  2a  disable <name>  # turns a workflow off for everyone
