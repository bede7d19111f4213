version: 1
program: cbt
about: Command line of Google Bigtable.
options: -project=<id> -instance=<name>
operations: |
  0   ls|list*|read|lookup|count|get*|help|version [<name>]  # reads tables
  2p  create*|update*|set|import|addtocell <name>  # creates or writes data
  3d  deleterow|deletecolumn|deleteappprofile|deletecluster|setgcpolicy <name>  # deletes data or a resource
  4d  deletetable|deleteallrows|deletefamily|deleteinstance <name>  # deletes all the data in it
