version: 1
program: localstack
about: Runs an emulator of AWS on this machine.
operations: |
  0   status|logs|wait|config [<name>]  # shows the emulator's state
  1   start|stop|restart|update [-d]  # starts or stops the emulator
  2d  state reset  # erases the emulator's resources
