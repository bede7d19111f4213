version: 1
suite: ansible
about: Configures many machines over SSH from playbooks.
options: -i|--inventory=<env> -l|--limit=<env> -e|--extra-vars=<pair> -u|--user=<user> -t|--tags=<name> -b|--become -K -v -D|--diff --vault-password-file=<file> --private-key=<file>
dry_run: -C|--check --syntax-check --list-hosts --list-tasks --list-tags
operations: |
  2ap ansible [-m|--module-name=<name>] [-a|--args=<text>] <host>  # runs a module or command on the hosts
  0   ansible -m|--module-name=ping|setup|gather_facts|stat|debug|ansible.builtin.ping <host>  # checks the hosts
  3   ansible all -a|--args=<text>  # runs a command on every host
  3   ansible -m|--module-name=reboot|user|authorized_key <host>  # restarts the hosts or changes who can sign in
  3d  ansible -a|--args=*state=absent*|rm*|*mkfs* <host>  # removes things from the hosts
  2ap ansible-playbook|ansible-pull <file>  # changes the hosts as the playbook says
  0   ansible-inventory|ansible-doc|ansible-config|ansible-lint [--list] [--graph] [<name>]  # shows or checks settings
  1   ansible-vault create|encrypt|encrypt_string [<file>]  # encrypts secrets
  3   ansible-vault view|decrypt|edit <file>  # reveals stored secrets
  2a  ansible-vault rekey <file>  # changes the vault's password
  0   ansible-galaxy [role|collection] list|search|info|verify [<name>]  # lists roles or collections
  1   ansible-galaxy [role|collection] install|init|build|download|remove [-r=<file>] [<name>]  # installs or builds roles or collections
  3   ansible-galaxy [role|collection] publish|import|delete <name>  # changes what is published on Galaxy
  3d  ansible-playbook *destroy*|*teardown*|*wipe*|*purge*|*decommission*|*reset*  # runs a playbook that is named for removing things
