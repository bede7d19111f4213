version: 1
suite: processes
about: Signals, kills and renices running processes.
operations: |
  2p  kill [-9|-15|-TERM|-KILL|-INT|-HUP|-SIGTERM|-SIGKILL] [-s=<name>] <number>  # stops a process
  1   kill [-9] %*  # stops a job of this shell
  0   kill -0 <number>  # checks that a process exists
  0   kill -0|-l|-L 1  # checks that a process exists, or names a signal
  0   kill -l|-L <number>  # lists signals
  0   kill -l|-L  # lists signals
  3   kill [-9] 1  # signals the init process, on which the whole system depends
  4   kill -9|-KILL|-TERM|-15 -1  # kills every process that the user may signal
  2p  pkill [-9] [-f|--full] [-x] [-P=<number>] [--signal=<name>] <name>  # stops the processes that match
  0   pkill -0 [-f] <name>  # checks that a process exists
  2p  killall [-9] [-q] [-s=<name>] <name>  # stops the processes of this name
  3   pkill|killall [-9] -u|--user=<user>  # stops all of a user's processes
  2   pkill [-9] -u|--euid=<user> [-f] <name>  # stops the matching processes of one user
  3   pkill|killall [-9] sshd|auditd|systemd|init|launchd|dockerd|containerd|kubelet|postgres|mysqld|mariadbd|mongod|WindowServer|loginwindow  # kills a system service or a database server
  4   killall5 [-9]  # kills every process on the machine
  1   renice [-n=<number>] [-p] <number>  # changes a process's priority
  0   fuser [-v] [-m] [-n=<name>] <file>  # shows which processes use a file or port
  2   fuser -k|--kill [-n=<name>] <file>  # kills the processes that use a file or port
  3   fuser -k|--kill -m|--mount <dir>  # kills every process that uses a file system
  3   pkill -f|--full .  # kills every process that the user may signal
  0   killall -l  # lists signals
