version: 1
program: codesign
about: Signs and verifies macOS programs.
options: --deep --strict --entitlements=<file> -o|--options=<name> --timestamp
operations: |
  0   -v|--verify|-d|--display <file>  # checks or shows a signature
  1   -s|--sign=<name> [-f|--force] <file>  # signs a program
  2   --remove-signature <file>  # removes a program's signature
