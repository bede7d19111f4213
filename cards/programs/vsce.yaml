version: 1
program: vsce
about: Packages and publishes Visual Studio Code extensions.
aliases: [ovsx]
options: -p|--pat=<text>
operations: |
  0   ls|show|search|ls-publishers|verify-pat [<name>]  # shows extensions
  1   package [-o|--out=<file>]  # packs the extension
  2   login|logout <name>  # stores or forgets a token
  3   publish [<version>]  # publishes the extension
  4d  unpublish [-f|--force] [<name>]  # removes the extension and every version from the marketplace
