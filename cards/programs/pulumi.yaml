version: 1
program: pulumi
about: Creates and destroys infrastructure from programs.
options: -s|--stack=<env> -C|--cwd=<dir> --non-interactive -j|--json
dry_run: --preview-only
operations: |
  0   preview|about|whoami|version|logs [--diff]  # shows what would change, or the state
  0   stack|config ls|output|history|get|export|graph [<name>]  # shows stacks or settings
  3   stack|config|preview --show-secrets [<name>]  # shows secrets in plain text
  3   config get *password*|*secret*|*token*|*connectionstring*|*key  # shows a secret setting
  1   new|login|logout|install|plugin|convert [<name>]  # sets up a project
  1   stack init|select|tag <name>  # creates or picks a stack
  1p  config set|set-all|rm|cp [--secret] <name>  # changes a stack's settings
  2ap up|update|watch  # changes real infrastructure
  3   up|update -y|--yes|-f|--skip-preview  # changes real infrastructure with no look at the plan
  2p  refresh|import [<name>]  # updates the state
  3   cancel  # interrupts an update and can leave the state wrong
  4d  destroy|down [--remove] [-y|--yes]  # destroys all the stack's resources
  3d  stack rm|import [-f|--force] [<name>]  # deletes or overwrites a stack's state
  3d  state delete|unprotect|move|rename|edit|repair [<name>]  # drops, moves or unprotects a resource in the state
  3   env open <name>  # shows an environment's secrets
  0x  stack|config|org|console  # shows the stack or its settings
  3   policy disable|rm|remove <name>  # turns a policy off
  0   env|policy|org ls|get-default|search|validate-config  # lists environments or policies
  3   env get --show-secrets <name>  # shows an environment's secrets
  3d  env rm <name>  # deletes an environment or a value
  3   stack change-secrets-provider <name>  # encrypts the stack's secrets anew
