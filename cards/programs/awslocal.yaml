version: 1
program: awslocal
about: The AWS client pointed at LocalStack, an emulator on this machine.
options: --region=<name> --output=<name> --query=<text>
operations: |
  0   <name> describe-*|list-*|get-*|ls|scan|query|head-* [<name>]  # reads from the emulator
  1   <name> create-*|put-*|update-*|send-*|publish|invoke|receive-message|mb|cp|sync [<name>]  # changes the emulator's resources
  2d  <name> delete-*|purge-*|rm|rb [<name>]  # deletes resources of the emulator
