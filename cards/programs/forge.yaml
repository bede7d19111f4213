version: 1
program: forge
about: Foundry's tool for building, testing and deploying Ethereum contracts.
options: --rpc-url=<url> --private-key=<id>
operations: |
  1   build|test|fmt|coverage|snapshot|clean|init|install|update|remove|doc|inspect|remappings [<name>]  # builds or tests the contracts
  1   script|create <file>  # simulates a deployment
  3   script|create --broadcast <file>  # sends transactions that cannot be undone
  3   verify-contract <id>  # publishes a contract's source
