version: 1
suite: name-server
about: Controls the BIND name server and changes its records.
operations: |
  0   rndc status|zonestatus|showzone [<host>]  # shows the server's state
  2p  rndc reload|reconfig|flush|flushname|freeze|thaw|sync|notify|retransfer [<host>]  # reloads zones or clears the cache
  3   rndc stop|halt|addzone|modzone [<host>]  # stops the server, or changes its zones
  4d  rndc delzone <host>  # deletes a zone
  3   nsupdate [-k=<file>] [<file>]  # changes live DNS records
  0   named-checkconf|named-checkzone [<file>]  # checks the configuration
