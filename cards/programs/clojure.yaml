version: 1
program: clojure
about: Runs Clojure programs and build tasks.
aliases: [clj]
operations: |
  1x  clean|jar|uber|test|ci  # builds or tests the project
  3   deploy|publish|release  # publishes the library
