version: 1
program: circleci
about: Checks CircleCI configurations and manages contexts and orbs.
options: --host=<url> --token=<text> --org-id=<id>
operations: |
  0   config|orb|context|pipeline validate|process|pack|list|info|source|show [<name>]  # checks or shows configuration
  0   version|diagnostic  # checks the setup
  1   local execute [<name>]  # runs a job on this machine
  2   context|orb|namespace create <name>  # creates a context or an orb
  3   context store-secret <name>  # stores or replaces a secret
  3d  context delete|remove-secret <name>  # deletes secrets that pipelines use
  3   orb publish <file>  # publishes an orb
