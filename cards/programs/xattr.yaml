version: 1
program: xattr
about: Shows and changes files' extended attributes on macOS.
options: -r -s -v
operations: |
  0   [-l] [-p] <file>  # shows attributes
  1   -w|-d <name> <file>  # changes an attribute
  2   -c <file>  # removes all attributes, the quarantine mark too
  2a  -d com.apple.quarantine <file>  # lets a download run without Gatekeeper's check
