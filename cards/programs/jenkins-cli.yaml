version: 1
program: jenkins-cli
about: Controls a Jenkins server's jobs, nodes and plugins.
aliases: [jenkins-cli.jar]
options: -s=<url> -auth=<text>
operations: |
  0   list-jobs|list-plugins|list-changes|list-credentials|get-job|get-node|get-view|console|who-am-i|version [<name>]  # shows jobs or their logs
  2p  build|stop-builds [-p=<pair>] [-f] <name>  # starts or stops a build
  2   create-job|copy-job|update-job|enable-job|disable-job|create-node|online-node|offline-node|create-view|clear-queue [<name>]  # changes a job or a node
  3   restart|safe-restart|shutdown|safe-shutdown|quiet-down|reload-configuration  # stops or restarts the server
  3   install-plugin|disable-plugin|groovy|groovysh [<name>]  # runs or changes code on the server
  3   create-credentials-by-xml|update-credentials-by-xml <name>  # stores a credential
  3d  delete-job|delete-builds|delete-node|delete-view|delete-credentials <name>  # deletes it from the server with its history
