version: 1
program: certbot
about: Gets and renews Let's Encrypt certificates.
options: -d|--domains=<host> --cert-name=<name> -m|--email=<email> -n|--non-interactive --agree-tos
dry_run: --dry-run
operations: |
  0   certificates|plugins|show_account  # lists certificates
  2p  certonly|renew|register|update_account|reconfigure [--standalone] [--webroot] [--force-renewal]  # gets or renews a certificate
  3   run|install|enhance|rollback  # changes the web server's configuration
  3   --nginx|--apache  # gets a certificate, and changes the web server's configuration
  2p  certonly|renew --nginx|--apache  # gets or renews a certificate
  3d  revoke|delete|unregister  # revokes or deletes a certificate or the account
