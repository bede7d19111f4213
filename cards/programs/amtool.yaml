version: 1
program: amtool
about: Queries and silences alerts in Prometheus Alertmanager.
options: --alertmanager.url=<url> -o|--output=<name>
operations: |
  0   check-config|config|cluster|template [<name>]  # checks or shows the configuration
  0   alert|silence query [<pair>]  # lists alerts or silences
  0x  alert|silence  # lists alerts or silences
  2ap silence add|update|import [-d|--duration=<name>] [-c|--comment=<text>] [<pair>]  # silences alerts
  2   silence expire <id>  # ends a silence
  2ap alert add [<pair>]  # raises an alert, which may page someone
