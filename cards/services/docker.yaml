version: 1
service: docker
about: Manages Docker containers, images, volumes and networks.
operations: |
  0   fetch_container_logs|inspect_container container_id=<id>  # shows a container or its logs
  1   create_container|run_container|start_container|pull_image|build_image|create_network|create_volume|deploy-compose image=<image> name=<name>  # builds, creates or starts something locally
  3   create_container|run_container privileged=true image=<image>  # starts a container with full control of the host
  2p  stop_container|restart_container|recreate_container container_id=<id>  # stops or restarts a container
  2   remove_container|remove_image|remove_network name=<name>  # removes a container, an image or a network
  3   push_image repository=<name>  # publishes the image
  3d  remove_volume volume_name=<name>  # deletes the volume and its data
  4d  prune_volumes  # deletes every unused volume and its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
