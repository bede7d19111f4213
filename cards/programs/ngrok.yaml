version: 1
program: ngrok
about: Opens tunnels from the internet to local ports.
options: --config=<file> --authtoken=<text>
operations: |
  0   version|diagnose  # checks the setup
  0   config check  # checks the configuration
  1   config add-authtoken|add-api-key|upgrade [<text>]  # changes the user's settings
  3   http|tcp|tls|start [--url=<url>] [--domain=<host>] [--all] [<number>]  # opens a local service to the internet
  4   http file://*  # opens a local folder to the internet
  3   service install|start  # keeps tunnels open as a system service
  0   api <name> list|get  # lists the account's resources
  3d  api <name> delete <id>  # deletes a resource of the account
