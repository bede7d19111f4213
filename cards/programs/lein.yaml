version: 1
program: lein
about: Builds, tests and publishes Clojure projects.
operations: |
  0   classpath|version|search|help  # shows the project
  1   new|deps|clean|compile|check|test|jar|uberjar|install|pom  # builds or tests the project
  3   deploy|release [<name>]  # publishes the artifacts
  1x  run|repl  # runs the project
