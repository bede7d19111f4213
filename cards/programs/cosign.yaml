version: 1
program: cosign
about: Signs and verifies container images with Sigstore.
options: --key=<file> -y|--yes
operations: |
  0   verify|verify-*|tree|triangulate|download|public-key|version|env [<image>]  # checks or shows signatures
  1   generate-key-pair|import-key-pair|initialize|login|save|generate [<name>]  # writes local keys or files
  2a  sign|sign-blob|attest|attest-blob <image>  # signs it, and records that in a public log
  2   attach|copy|upload|load <image>  # uploads to a registry
  3d  clean [-f|--force] <image>  # deletes an image's signatures
  3   generate-key-pair *://*  # stores a signing key, over any of that name
