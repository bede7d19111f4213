version: 1
program: fly
about: Deploys and runs applications and databases on Fly.io.
aliases: [flyctl]
options: -a|--app=<env> -c|--config=<file> -o|--org=<name> -r|--region=<name> -t|--access-token=<id> -j|--json -y|--yes
operations: |
  0   status|logs|releases|version|doctor|platform|dashboard|docs|open [<name>]  # shows an application's state
  0   apps|app|machine|machines|m|volumes|volume|vol|secrets|ips|certs|postgres|pg|mpg|redis|orgs|regions|scale|config|checks|image|tokens|services|storage list|ls|show|status|validate|check [<name>]  # lists or shows resources
  1   auth login|logout|whoami|signup  # signs in or out
  3   auth token  # shows the access token
  3   tokens create [<name>]  # issues an access token
  3d  tokens revoke <id>  # revokes an access token
  2p  launch|create [--no-deploy] [<name>]  # creates an application
  3   deploy [--remote-only] [--strategy=<name>] [-i|--image=<image>] [<dir>]  # deploys to the live application
  1   deploy --build-only  # builds the image
  1   proxy|agent [<number>] [<name>]  # opens a private tunnel
  1   config save  # writes the settings to a file
  2p  ssh|sftp|console [-C|--command=<text>] [<name>]  # opens a shell on a machine
  2p  postgres|pg|mpg|redis connect|create|attach [<name>]  # creates or connects to a database
  3   postgres|pg|mpg restart|failover|detach|import [<name>]  # interrupts or changes a database
  2p  apps|app|machine|machines|m create|run|start|stop|restart|update|clone|suspend|kill|exec|move [<name>]  # starts, stops or changes machines
  2p  scale count|vm|memory <name>  # resizes the application
  3   scale count 0  # removes every machine
  2p  secrets set|import|deploy [--stage] [<pair>]  # sets secrets and restarts the application
  3d  secrets unset <name>  # deletes secrets
  2p  volumes|volume|vol|ips|certs create|extend|fork|add|allocate-v4|allocate-v6|snapshots [<name>]  # adds a volume, address or certificate
  3d  machine|machines|m|ips|certs destroy|remove|rm|release|delete [-f|--force] <id>  # deletes a machine, address or certificate
  4d  volumes|volume|vol|redis|mpg|storage destroy|delete|rm <id>  # deletes a volume or database with its data
  4d  [apps|app] destroy <name>  # deletes the application with its machines and volumes
  4d  apps|app|orgs delete|remove|rm <name>  # deletes the application or organisation
  3   orgs invite <email>  # grants access to the organisation
  3   ssh console -C|--command=env|printenv*  # shows the application's secrets
  3   ssh issue  # issues a key for every machine
  3   redis status <name>  # shows a connection string
  3   postgres|pg|mpg users create|delete  # changes who has access
  3   scale count *=0  # removes every machine of a group
  3   wireguard create [<name>]  # gives a machine access to the private network
