version: 1
program: sc
about: Queries, creates and controls Windows services.
aliases: [sc.exe]
operations: |
  0   query|queryex|qc|qdescription|qfailure|sdshow|enumdepend|getdisplayname|getkeyname [<name>]  # shows services
  2p  start|continue <name>  # starts a service
  2ap stop|pause <name>  # stops a service
  3   stop WinDefend|MpsSvc|EventLog|Sense|TermService|WinRM  # stops remote access or a protection of the machine
  3   create|config|failure|sdset <name>  # installs or reconfigures a service
  2   description <name> <text>  # changes a service's description
  3d  delete <name>  # deletes a service
