version: 1
program: sops
about: Encrypts and decrypts files of secrets.
options: --config=<file> --age=<id> --kms=<id> --input-type=<name> --output-type=<name> --output=<file> -i|--in-place
operations: |
  0   filestatus <file>  # shows whether a file is encrypted
  1x  <file>  # opens an encrypted file in an editor
  1   encrypt|edit|set|unset|rotate <file>  # changes an encrypted file
  1   -e|--encrypt|-r|--rotate <file>  # encrypts a file
  3   decrypt [--extract=<text>] <file>  # shows the decrypted secrets
  3   -d|--decrypt [--extract=<text>] <file>  # shows the decrypted secrets
  2   exec-env|exec-file <file> <text>  # runs a command with the secrets
  2a  updatekeys|groups|publish [-y|--yes] <file>  # changes who can read the secrets
  3   exec-env <file> env|printenv*  # shows the decrypted secrets
  3   [rotate] --add-age|--add-pgp|--add-kms|--add-gcp-kms|--rm-age|--rm-pgp|--rm-kms=<id> <file>  # changes who can read the secrets
