version: 1
program: fastly
about: Manages services of the Fastly content delivery network.
options: -s|--service-id=<id> --version=<version> -t|--token=<id>
operations: |
  0   whoami|version|pops|ip-list|stats|log-tail  # shows the account or its traffic
  0   <group> list|describe|search  # shows resources
  1   compute init|build|serve|pack|validate  # builds or runs the package locally
  3   compute deploy|publish  # deploys to the live service
  3   service-version activate|deactivate  # changes what the live service runs
  2p  <group> create|update|clone  # changes a draft or a resource
  2p  purge [--url=<url>] [--key=<name>]  # clears cached files
  3   purge --all  # clears the whole cache, which sends all traffic to the origin
  3d  <group> delete  # deletes a resource
  4d  service delete [-f|--force]  # deletes the service
  3   auth-token create  # issues an access token
