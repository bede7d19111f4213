version: 1
program: salt
about: Runs commands and states on Salt minions.
options: -G -L -E -C -t|--timeout=<number> --out=<name> -b|--batch=<number>
dry_run: --preview-target
operations: |
  0   <host> test.ping|test.version|grains.get|grains.items|status.*|disk.usage|state.show_*|service.status|pkg.list_*|pkg.version|sys.doc [<name>]  # reads from the minions
  2ap <host> state.apply|state.highstate|state.sls|pkg.install|pkg.upgrade|service.start|service.restart|service.reload [<name>]  # changes the minions
  0   <host> state.apply|state.highstate|state.sls [<name>] test=True  # shows what would change
  3   <host> cmd.*|system.reboot|system.poweroff|service.stop|user.*|pkg.remove [<name>]  # runs a command on the minions or disrupts them
  3   <host> pillar.items|pillar.get|pillar.data [<name>]  # shows the minions' secrets
  3d  <host> file.remove <name>  # deletes files on the minions
  4d  <host> disk.wipe|disk.format|partition.rm [<device>]  # erases disks on the minions
