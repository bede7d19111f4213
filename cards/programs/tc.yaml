version: 1
program: tc
about: Shapes, delays and filters Linux network traffic.
options: -s -d -j
checked: "6.1.0"
operations: |
  0   q|qdisc|class|filter show|list|ls [<name>]  # shows traffic rules
  3   q|qdisc|class|filter a|add|change|replace dev <name>  # slows, drops or reshapes an interface's traffic
  2p  qdisc|class|filter del|delete dev <name>  # removes traffic shaping
  0x  q|qdisc|class|filter  # shows traffic rules
