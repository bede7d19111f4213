version: 1
program: kubeseal
about: Encrypts Kubernetes secrets as Sealed Secrets.
options: -o|--format=<name> --cert=<file> --controller-name=<name> --controller-namespace=<name> -n|--namespace=<env> -f|--secret-file=<file> -w|--sealed-secret-file=<file> --scope=<name>
operations: |
  1   [--raw] [--re-encrypt] [--merge-into=<file>]  # encrypts a secret
  0   --fetch-cert|--validate  # shows the public certificate, or checks a secret
  3   --recovery-unseal [--recovery-private-key=<file>]  # shows a decrypted secret
