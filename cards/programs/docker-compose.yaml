version: 1
program: docker compose
about: Starts and stops a project's set of containers from a Compose file.
aliases: [docker-compose, podman-compose, podman compose, nerdctl compose]
options: -f|--file=<file> -p|--project-name=<name> --profile=<env> --env-file=<file> --project-directory=<dir> --context=<env> -H|--host=<host> --progress=<name> --ansi=<name>
dry_run: --dry-run
checked: "5.5.1"
operations: |
  0   ps|ls|images|top|port|events|version|stats|wait|volumes [-a] [<name>]  # shows the project's containers
  0   logs [-f|--follow] [-n|--tail=<number>] [--since=<name>] [<name>]  # shows the services' logs
  0   config|convert [--services] [-q] [<name>]  # checks and shows the Compose file
  1p  up [-d|--detach] [--build] [--force-recreate] [--remove-orphans] [--no-deps] [--wait] [--scale=<pair>] [<name>]  # creates and starts the services
  3d  up -V|--renew-anon-volumes [-d] [<name>]  # starts the services and discards their unnamed volumes
  1   build|pull [--no-cache] [<name>]  # builds or fetches images
  3   build --push [<name>]  # builds images and publishes them
  1p  start|restart|create|unpause|watch|scale [<name>]  # starts or restarts services
  1p  stop|pause|kill [<name>]  # stops services
  1p  down [--remove-orphans] [--rmi=<name>] [-t=<number>] [<name>]  # removes the containers and keeps the volumes
  3d  down -v|--volumes [--remove-orphans] [<name>]  # removes the containers and deletes the data in their volumes
  1p  rm [-f|--force] [-s|--stop] [<name>]  # removes stopped containers
  3d  rm -v|--volumes [-f|--force] [-s] [<name>]  # removes containers and their unnamed volumes
  1   cp|attach|export|commit <name>  # copies from or joins a container
  3   push|publish [<name>]  # publishes images to a registry
  1   bridge [<name>]  # converts the Compose file to another format
  1   run|exec [--rm] [-T] [-d] [-e|--env=<pair>] [-u|--user=<user>] [-w=<dir>] <name>  # runs a command in a service
