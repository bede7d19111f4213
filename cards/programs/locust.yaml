version: 1
program: locust
about: Runs load tests written in Python.
options: -f|--locustfile=<file> -H|--host=<url> -u|--users=<number> -r|--spawn-rate=<number> -t|--run-time=<name>
operations: |
  1p  [--headless]  # puts a service under load
