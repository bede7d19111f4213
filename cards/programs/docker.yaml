version: 1
program: docker
about: Builds and runs containers, with their images, volumes, networks and swarm services.
options: -H|--host=<host> --context=<env> --config=<dir> --log-level=<name> -D|--debug --tlsverify --tlscacert=<file> --tlscert=<file> --tlskey=<file> --format=<text> --filter=<pair> -q|--quiet
checked: "28.2.2"
operations: |
  0   ps|images [-a|--all] [--no-trunc] [<name>]  # lists containers or images
  0   info|version|events|search|history [<name>]  # shows facts about the engine or an image
  0   [container] logs [-f|--follow] [-n|--tail=<number>] [--since=<name>] [-t] <name>  # shows a container's log
  0   [container] inspect|top|port|diff|stats|wait [--no-stream] [-f=<text>] [<name>]  # looks at a container
  0   container|image|volume|network|context|plugin|node|service|stack|secret|config|buildx|builder|manifest|checkpoint|trust ls|list|inspect|ps|logs|history|show|services|du|version [-a] [<name>]  # lists or shows objects
  0   system df|info|events [-v]  # shows the engine's state
  0   scout cves|quickview|recommendations|compare|sbom [<image>]  # reports on an image's packages
  1   [container] run|create [-d|--detach] [--rm] [-i] [-t] [--name=<name>] [-p|--publish=<number>] [-e|--env=<pair>] [--env-file=<file>] [-v|--volume=<dir>] [-w|--workdir=<dir>] [--network=<name>] [-u|--user=<user>] [--entrypoint=<name>] [--platform=<name>] <image>  # starts a container
  3   [container] run|create --privileged [--rm] [-d] <image>  # starts a container with full power over the host
  3   [container] run|create -v|--volume=/:*|/etc:*|/root:*|*docker.sock*|*/.ssh*|*/.aws* [--rm] <image>  # gives a container the host's system files, keys or engine
  3   [container] run|create --pid=host <image>  # gives a container the host's processes
  3   [container] run|create --cap-add=ALL|SYS_ADMIN <image>  # gives a container administrative power over the host
  1   [container] exec [-i] [-t] [-d] [-u|--user=<user>] [-w|--workdir=<dir>] [-e|--env=<pair>] <name>  # runs a command in a container
  1   [container] attach|start|unpause|rename|update|commit <name>  # starts, joins or adjusts a container
  1   [container] cp <file> <file>  # copies files to or from a container
  1p  [container] restart [-t=<number>] <name>  # restarts containers
  2p  [container] stop|kill|pause [-t=<number>] [-s|--signal=<name>] <name>  # stops containers
  2p  [container] rm [-f|--force] <name>  # removes containers and keeps their volumes
  2p  container remove [-f|--force] <name>  # removes containers and keeps their volumes
  3d  [container] rm -v|--volumes [-f|--force] <name>  # removes containers and the data in their unnamed volumes
  2d  container prune [-f|--force]  # removes every stopped container
  1   [image|buildx|builder] build [-t|--tag=<image>] [-f|--file=<file>] [--no-cache] [--build-arg=<pair>] [--target=<name>] [--platform=<name>] [--load] [<dir>]  # builds an image
  3   [image|buildx|builder] build|bake --push [-t|--tag=<image>] [<dir>]  # builds an image and publishes it
  1   buildx bake|create|use|stop|rm [<name>]  # builds images or sets up a builder
  0   buildx imagetools inspect <image>  # shows an image in a registry
  3   buildx imagetools create [-t=<image>] <image>  # publishes an image under a tag
  1   [image] pull|tag|save|load|import [-o=<file>] [-i=<file>] [<image>]  # fetches, names or archives an image
  1   [container] export [-o=<file>] <name>  # archives a container's files
  3   [image|manifest|plugin] push [-a|--all-tags] <image>  # publishes an image to a registry
  1   rmi [-f|--force] <image>  # removes local images
  1   image rm|remove [-f|--force] <image>  # removes local images
  1   image|builder|buildx|network prune [-f|--force]  # removes unused images, networks or build cache
  1   builder|buildx prune -a|--all [-f]  # clears the build cache
  2   image prune -a|--all [-f|--force]  # removes every image that no container uses
  2da system prune [-f|--force]  # removes stopped containers, unused networks and dangling images
  3d  system prune -a|--all [-f|--force]  # removes every stopped container and every unused image
  4d  system prune --volumes [-a|--all] [-f|--force]  # removes all that is unused, with the data in volumes
  1   volume|network create [-d|--driver=<name>] [<name>]  # creates a volume or network
  3d  volume rm|remove [-f|--force] <name>  # deletes volumes and the data in them
  3d  volume prune [-f|--force]  # deletes the data in every unused unnamed volume
  4d  volume prune -a|--all [-f|--force]  # deletes the data in every unused volume
  1p  network connect|disconnect|rm|remove <name>  # changes or removes a container network
  1   login|logout [-u|--username=<user>] [--password-stdin] [<host>]  # signs in to or out of a registry
  1   context create|use|update|rm|import <name>  # changes which engine is addressed
  1   manifest create|annotate|rm <image>  # edits a local manifest list
  1   init  # writes starter files for the project
  2a  plugin install|enable|upgrade|disable|rm|set <name>  # changes the engine's plugins
  2p  service create|update|scale|rollback [--image=<image>] [--force] <name>  # changes a swarm service
  3d  service rm|remove <name>  # removes a swarm service
  2p  stack deploy|up [-c|--compose-file=<file>] <name>  # deploys a stack
  3d  stack rm|remove|down <name>  # removes a stack and all its services
  2p  secret|config create <name> [<file>]  # stores a swarm secret or setting
  3d  secret|config rm|remove <name>  # deletes a swarm secret or setting
  2p  node update|promote|demote <name>  # changes a swarm node
  3d  node rm|remove [-f] <name>  # removes a node from the swarm
  2   swarm init|join|update|unlock [<name>]  # sets up or joins a swarm
  3d  swarm leave [-f|--force]  # leaves the swarm, which ends it on the last manager
  3   swarm join-token|unlock-key [<name>]  # shows a secret that opens the swarm
  3   trust sign|revoke|signer|key [<name>]  # signs images or changes who is trusted to
  3   swarm ca --rotate  # replaces the swarm's root certificate
  0   swarm ca  # shows the swarm's root certificate
  3   [container] inspect -f|--format=*.Env* <name>  # shows a container's variables, which hold secrets
  3   [container] run|create --mount=*source=/,*|*src=/,*|*docker.sock* <image>  # gives a container the host's files or engine
  3   [container] exec --privileged <name>  # runs a command with full power over the host
  3d  container remove -v|--volumes <name>  # removes containers and the data in their unnamed volumes
  3   service scale *=0  # stops every task of a service
  3   service update --replicas=0 <name>  # stops every task of a service
  3   node update --availability=drain <name>  # takes all work off a node
  3   [image|buildx|builder] build -o|--output=type=registry*|*push=true* [<dir>]  # builds an image and publishes it
  3   [container] cp *:*.env|*:/run/secrets*|*:*.key|*:*.pem <file>  # copies secrets from a container
  3d  [container] rm [-f|--force] $(docker*ps*-a*|$(docker*ps*-qa*|$(docker*container*ls*-a*  # removes every container that the list names
  2a  [container] stop|kill $(docker*ps*-q)  # stops every running container
  3   [container] run|create -v|--volume=~:*|/home:*|/Users:*|/var:*|/boot:*|/dev:* <image>  # gives a container the host's home or system folders
