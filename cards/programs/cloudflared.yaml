version: 1
program: cloudflared
about: Opens and manages Cloudflare tunnels.
options: --config=<file> --no-autoupdate
operations: |
  0   tunnel list|info [<name>]  # shows tunnels
  0   tunnel ingress validate|rule  # checks the rules
  2   tunnel login|create|cleanup [<name>]  # signs in or sets up a tunnel
  3   [tunnel] --url=<url>  # opens a local service to the internet
  3   tunnel run [--token=<text>] [<name>]  # opens local services to the internet
  3   tunnel route dns|ip|lb <name>  # sends a name's or a network's traffic to a tunnel
  3   tunnel|access token [<name>]  # shows a token
  3d  tunnel delete [-f|--force] <name>  # deletes a tunnel
  3   service install|uninstall  # changes a system service that keeps a tunnel open
