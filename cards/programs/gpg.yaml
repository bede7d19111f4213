version: 1
program: gpg
about: GnuPG's encryption, signatures and keys.
aliases: [gpg2]
options: --homedir=<dir> --batch --yes -a|--armor -o|--output=<file> -r|--recipient=<email> -u|--local-user=<id> --keyserver=<host> --keyid-format=<name>
checked: "2.2.40"
operations: |
  0   -k|--list-keys|-K|--list-secret-keys|--fingerprint|--list-sigs|--show-keys|--list-packets|--verify|--export|--card-status|--search-keys [<id>]  # shows public keys, or checks a signature
  1   -e|--encrypt|-c|--symmetric|-s|--sign|-b|--detach-sign|--clearsign|--clear-sign|--dearmor [<file>]  # encrypts, signs or converts a file
  1   --gen-key|--generate-key|--full-generate-key|--full-gen-key|--quick-generate-key|--quick-gen-key|--import|--recv-keys|--refresh-keys [<id>]  # makes or imports a key
  2   --edit-key|--sign-key|--lsign-key|--import-ownertrust|--passwd|--gen-revoke|--delete-keys|--delete-key <id>  # changes a key or its trust
  3   -d|--decrypt [<file>]  # shows a decrypted file
  3   --export-secret-keys|--export-secret-key|--export-secret-subkeys [<id>]  # shows private keys
  3   --send-keys|--send-key <id>  # publishes a key for good
  3d  --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key <id>  # deletes a private key
