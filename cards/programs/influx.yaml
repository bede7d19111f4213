version: 1
program: influx
about: Command line of the InfluxDB time series database.
aliases: [influxdb3]
options: --host=<url> -o|--org=<name> -t|--token=<name> -b|--bucket=<bucket> -n|--name=<name> -i|--id=<id>
operations: |
  0   ping|version|show|export [<text>]  # reads data
  0   <group> list|ls|find  # lists resources
  1   config|backup|serve [<dir>]  # changes local settings, or writes a backup
  2p  write|setup|apply|create|restore [<file>]  # writes data or resources
  2p  bucket|org|task|user|secret create|update  # creates or changes a resource
  3d  bucket update -r|--retention=<name>  # changes how long data is kept, which deletes what is older
  3   auth list|ls|find|create [--all-access]  # shows or creates tokens
  3   create token [--admin]  # creates a token
  3d  task|user|auth|secret|dbrp delete  # deletes a resource
  3d  delete -p|--predicate=<text>  # deletes the matching points
  4d  delete [--start=<name>] [--stop=<name>]  # deletes all the points in a period
  4d  delete database|table <name>  # deletes a database or table
  4d  bucket|org delete  # deletes it with all its data
  4d  restore --full <dir>  # replaces all the server's data with a backup
  0x  query select*|show*|from*  # reads data
  3d  query drop*|delete*  # deletes data
  4d  -execute=*drop*|*delete*  # deletes a database or its points
