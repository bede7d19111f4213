version: 1
program: ldcli
about: Manages LaunchDarkly's feature flags.
options: --project=<name> --environment=<env> --flag=<name> --access-token=<text> -o|--output=<name> -d|--data=<text>
operations: |
  0   flags|projects|segments|members|metrics list|get  # lists or shows flags and projects
  2   flags|projects|environments|segments create  # creates a flag, project or segment
  2p  flags|segments toggle-on|toggle-off|update|archive  # changes what users are served
  3   members invite|create|update  # gives someone access
  3d  flags|segments|members delete  # deletes a flag, segment or member
  4d  projects|environments delete  # deletes a project or an environment with its flags
  1   dev-server|config [<name>]  # changes the local setup
