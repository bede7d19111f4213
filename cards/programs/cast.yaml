version: 1
program: cast
about: Foundry's tool for calling Ethereum contracts and sending transactions.
options: -r|--rpc-url=<url> --private-key=<id>
operations: |
  0   call|balance|block|block-number|chain-id|code|estimate|gas-price|logs|nonce|receipt|storage|tx|sig|keccak|abi-*|calldata|to-*|from-* [<id>]  # reads from the chain, or converts a value
  3   send|publish <id>  # sends a transaction that cannot be undone
  0   wallet address|list|verify  # shows addresses
  3   wallet private-key|decrypt-keystore|sign|new|new-mnemonic  # shows a private key, or signs with one
