version: 1
program: mkcert
about: Makes locally trusted development certificates.
options: -cert-file=<file> -key-file=<file>
operations: |
  0   -CAROOT  # shows where the authority is kept
  1   [-client] [-pkcs12] <host>  # makes a certificate
  3   -install  # makes this machine trust a local certificate authority
  2   -uninstall  # stops trusting the local authority
