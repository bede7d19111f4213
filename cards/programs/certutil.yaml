version: 1
program: certutil
about: Hashes files and manages Windows certificate stores.
aliases: [certutil.exe]
options: -f -user -p=<text>
operations: |
  0   -hashfile|-dump|-store|-verify|-verifystore|-viewstore [<file>]  # shows a hash or certificates
  1   -encode|-decode|-encodehex|-decodehex <file> <file>  # converts a file
  2a  -urlcache [-split] <url> [<file>]  # downloads a file
  3   -addstore|-importpfx <file>  # changes which certificates the machine trusts
  3d  -delstore|-delkey|-revoke <id>  # deletes or revokes a certificate or key
  3   -exportpfx|-backupkey <file>  # copies out a private key
