version: 1
suite: age
about: Encrypts files with age keys.
options: -o|--output=<file> -i|--identity=<file>
checked: "1.1.1"
operations: |
  1   age|rage [-e|--encrypt] [-r|--recipient=<id>] [-a|--armor] [-p|--passphrase] [<file>]  # encrypts a file
  3   age|rage -d|--decrypt [<file>]  # shows a decrypted file
  1   age-keygen|rage-keygen  # makes a new key
  0   age-keygen|rage-keygen -y <file>  # shows a public key
