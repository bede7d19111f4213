version: 1
program: podman
about: Builds and runs containers and pods without a daemon.
options: --connection=<env> --url=<url> --root=<dir> --log-level=<name> -r|--remote --format=<text> --filter=<pair>
checked: "4.3.1"
operations: |
  0   ps|images|info|version|logs|inspect|top|port|diff|stats|events|search|history [-a] [<name>]  # looks at containers and images
  0   container|image|volume|network|pod|machine|secret|system|manifest ls|list|ps|inspect|logs|exists|df|info [<name>]  # lists or shows objects
  1   [container] run|create|exec|start|attach|cp|commit [--rm] [-d] [-v|--volume=<dir>] [-e=<pair>] [--name=<name>] <image>  # starts or uses a container
  3   [container] run|create --privileged <image>  # starts a container with full power over the host
  3   [container] run|create -v|--volume=/:*|/etc:*|*/.ssh* <image>  # gives a container the host's system files or keys
  1   [image] build|pull|tag|save|load|import|rmi|login|logout [-t=<image>] [<name>]  # works on local images
  1p  [container|pod] restart <name>  # restarts containers
  2p  [container|pod] stop|kill|pause|rm [-f] <name>  # stops or removes containers
  2a  [container|pod] stop|kill|rm -a|--all [-f]  # stops or removes every container
  3d  [container] rm -v|--volumes [-f] <name>  # removes containers and their unnamed volumes
  3   [image|manifest] push <image>  # publishes an image
  1   volume|network|pod|secret|machine create|init|start|ssh [<name>]  # creates or starts a local object
  1   image|network rm|prune [-f] [<name>]  # removes local images or networks
  1   machine stop [<name>]  # stops the virtual machine
  1p  kube play|down|generate <file>  # runs or stops pods from a manifest
  2da container|pod|system prune [-f]  # removes stopped containers
  3d  system prune -a|--all [-f]  # removes every stopped container and unused image
  4d  system prune --volumes [-a] [-f]  # removes all that is unused, with the data in volumes
  3d  volume rm|remove|prune [-f] [<name>]  # deletes volumes and their data
  4d  volume rm|remove -a|--all  # deletes every volume
  3d  secret rm <name>  # deletes a secret
  3   secret inspect --showsecret <name>  # shows a secret
  3d  machine rm [-f] [<name>]  # deletes the virtual machine with its containers and volumes
  4d  system|machine reset [-f]  # deletes every container, image and volume
  1   [container|image|pod] mount|unmount|unpause|update|untag|rename|wait|export|clone|checkpoint|restore|cleanup|tree|healthcheck|generate [<name>]  # adjusts or archives a local container or image
  1   network|manifest|machine|system|volume connect|disconnect|reload|add|annotate|set|connection|migrate|renumber|export [<name>]  # changes local settings or exports a volume
  2p  auto-update  # updates images and restarts their containers
  3   system service tcp:*  # opens the engine to the network
  3   [container] inspect -f|--format=*.Env* <name>  # shows a container's variables, which hold secrets
