version: 1
program: ceph
about: Administration of Ceph storage clusters.
options: -c|--conf=<file> --cluster=<name> -f|--format=<name> --yes-i-really-mean-it --yes-i-really-really-mean-it
operations: |
  0   status|health|df|versions|quorum_status [detail]  # shows the cluster's state
  0   -s|-w  # shows the cluster's state
  0   osd|mon|mgr|pg|fs|orch|config|crash tree|df|stat|status|dump|ls|ps|perf|get|lspools|info [<name>]  # shows the cluster's parts
  0   osd pool ls|get|stats|autoscale-status [<name>]  # shows pools
  2p  osd pool create|set|rename|set-quota <name>  # creates or changes a pool
  2p  osd|config|pg|orch set|unset|in|reweight|repair|scrub|deep-scrub|apply|restart [<name>]  # changes the cluster
  3   osd out|down|pause [<id>]  # takes storage out of service
  3   auth ls|list|get|get-key|print-key|export|get-or-create|add|caps|del|rm [<name>]  # shows or changes access keys
  3d  mon|orch remove|rm <name>  # removes a service
  4d  osd rm|purge|destroy|lost <id>  # removes a disk's data from the cluster
  4d  osd pool delete|rm <name>  # deletes a pool with all its data
  4d  fs rm|reset <name>  # removes a file system
  4d  fs volume|subvolume rm <name>  # deletes a volume with its data
  4d  orch device zap <host> <device>  # erases a disk
  3   osd pool set <name> min_size|size 1  # leaves a pool with one copy of its data
  2a  health mute <name>  # hides a warning
  0   osd safe-to-destroy|ok-to-stop|getcrushmap [<id>]  # checks a disk, or shows the map
