version: 1
program: sbt
about: Builds, tests and publishes Scala projects.
several: true
operations: |
  0   tasks|projects|about|dependencyTree|evicted  # shows the project
  1   clean|compile|test|testOnly|testQuick|package|assembly|doc|update|scalafmt*|scalafix*|publishLocal|publishM2|*/test|*/compile  # builds or tests the project
  3   publish|+publish|publishSigned|+publishSigned|release|ci-release|sonatype*Release  # publishes the artifacts
  4d  flywayClean  # drops every table
  1x  run  # runs the project
  1   +test|+compile|+publishLocal|testOnly*|Docker/stage  # builds or tests the project
