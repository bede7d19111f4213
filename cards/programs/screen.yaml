version: 1
program: screen
about: Runs terminals in sessions that stay open.
options: -S=<name>
operations: |
  0   -ls|-list  # lists sessions
  1   -wipe  # forgets dead sessions
  1   -r|-x [<name>]  # attaches to a session
  2   -X quit|kill  # ends a session and what runs in it
