version: 1
suite: mosquitto
about: Broker and clients of MQTT.
options: -h|--host=<host> -p|--port=<number> -t|--topic=<name> -u|--username=<user> -P|--pw=<name>
checked: "2.0.11"
operations: |
  0   mosquitto_sub [-v] [-C=<number>]  # listens to messages
  3d  mosquitto_sub --remove-retained  # deletes the retained messages
  2ap mosquitto_pub|mosquitto_rr [-m|--message=<text>] [-r|--retain]  # publishes a message
  1   mosquitto [-c=<file>] [-d]  # starts a broker
  3   mosquitto_passwd [-b] [-D] <file> <user>  # changes who has access
  3d  mosquitto_passwd -c <file> <user>  # replaces the password file with one that has a single user
  1   mosquitto_pub -h|--host=localhost|127.0.0.1 [-m|--message=<text>]  # publishes a message on this machine
