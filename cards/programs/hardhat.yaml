version: 1
program: hardhat
about: Builds, tests and deploys Ethereum contracts.
options: --network=<env>
operations: |
  1   compile|test|clean|node|coverage|typechain|init [<file>]  # builds or tests the contracts
  2p  run|deploy|ignition [<file>]  # runs a script or a deployment on a network
  3   run|deploy|ignition --network=mainnet|polygon|arbitrum|optimism|base|bsc [<file>]  # sends transactions that cannot be undone
