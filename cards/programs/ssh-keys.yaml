version: 1
suite: ssh-keys
about: Makes, loads and installs SSH keys with ssh-keygen, ssh-add, ssh-copy-id and ssh-keyscan.
operations: |
  1   ssh-keygen [-t=<name>] [-b=<number>] [-C=<email>] [-f=<file>] [-N=<text>] [-q]  # makes a key pair
  0   ssh-keygen -l|-y|-L|-F [-f=<file>] [<host>]  # shows a public key or a fingerprint
  1   ssh-keygen -R=<host>  # forgets a host's key
  3   ssh-keygen -p [-f=<file>] [-N=<text>]  # changes or removes a key's passphrase
  3   ssh-keygen -s=<file> -I=<name> <file>  # signs a certificate that grants access
  1   ssh-add [--apple-use-keychain] [-t=<number>] [<file>]  # loads a key into the agent
  0   ssh-add -l|-L  # lists the agent's public keys
  1   ssh-add -d|-D [<file>]  # unloads keys from the agent
  1   ssh-agent [-s] [-k]  # starts or stops an agent
  3   ssh-copy-id [-i=<file>] [-p=<number>] <host>  # lets a key log in to the host
  0   ssh-copy-id -n <host>  # shows which keys would be installed
  0   ssh-keyscan [-H] [-t=<name>] [-p=<number>] <host>  # shows a host's public keys
  0   sshd -t|-T  # checks the server's configuration
