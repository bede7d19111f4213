version: 1
program: git-crypt
about: Encrypts files in a Git repository.
operations: |
  0   status|version [-e]  # shows which files are encrypted
  1   init|lock|keygen [<file>]  # sets up or locks the encrypted files
  2   unlock [<file>]  # decrypts the files in the working tree
  3d  lock -f|--force  # locks the files, discarding uncommitted changes
  3   export-key <file>  # writes out the secret key
  3   add-gpg-user <id>  # lets another person read the secrets
