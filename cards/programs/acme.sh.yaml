version: 1
program: acme.sh
about: Gets and renews TLS certificates with ACME.
options: -d|--domain=<host> --server=<name> -w|--webroot=<dir> --force
operations: |
  0   --list|--info  # shows certificates
  2p  --issue|--renew|--renew-all|--cron|--register-account|--install-cert|--deploy  # gets, renews or installs a certificate
  2   --install|--upgrade|--set-default-ca|--remove  # changes the client or what it renews
  3d  --revoke|--deactivate-account  # revokes a certificate or the account
