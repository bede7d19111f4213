version: 1
program: step
about: Smallstep's command line for certificates and authorities.
options: --ca-url=<url> --root=<file> -f|--force
operations: |
  0   version|path  # shows the installation
  0   certificate|ca|ssh inspect|verify|lint|fingerprint|needs-renewal|health|roots|list|hosts [<file>]  # shows or checks certificates
  1   certificate|ca|crypto create|sign|bundle|format|init|bootstrap|root|keypair|hash|rand [<name>]  # makes local keys or certificates
  2p  ca|ssh certificate|renew|rekey|login <name>  # gets a certificate from the authority
  3   certificate install <file>  # makes this machine trust an authority
  3   ca bootstrap --install  # makes this machine trust an authority
  3   ca token <name>  # shows a token that gets a certificate
  0   ca provisioner|admin list  # shows who may issue certificates
  3   ca provisioner|admin add|update|remove <name>  # changes who may issue certificates
  3d  ca|ssh revoke [<id>]  # revokes a certificate
