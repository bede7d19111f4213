version: 1
program: gradle
about: Builds, tests and publishes JVM and Android projects.
aliases: [gradlew]
options: -p|--project-dir=<dir> -x|--exclude-task=<name> -P=<pair> -D=<pair> --tests=<name> --console=<name> --no-daemon --stacktrace --info -q|--quiet --offline
dry_run: -m|--dry-run
several: true
operations: |
  0   tasks|properties|projects|dependencies|*:dependencies|dependencyInsight|help|flywayInfo  # shows the project's tasks or dependencies
  1   clean|build|assemble*|compile*|bundle*|jar|bootJar|shadowJar|classes|javadoc|wrapper|init|*:build|*:assemble*|*:compile*|*:clean  # builds the project
  1   test|test*|check|lint*|ktlint*|detekt|spotless*|jacoco*|integrationTest|connected*|*:test|*:test*|*:check|*:lint*  # tests or checks the project
  1   installDebug|uninstallDebug|uninstallAll|jibDockerBuild|*:publishToMavenLocal|*:bundle*|installDist|publishToMavenLocal  # builds or installs the project locally
  1   --stop  # stops Gradle's background processes
  1p  flywayMigrate  # migrates the database
  4d  flywayClean|dropAll|*:flywayClean  # drops every table
  2   jib  # pushes an image
  3   publish|publish*|*:publish|release|uploadArchives|closeAndRelease*|deploy  # publishes the artifacts
  1x  run|bootRun  # runs the project
  3   *:publishAndRelease*|*:publishRelease*|*:publishBundle|*:promoteArtifact|promoteArtifact|appDistributionUpload*  # publishes the artifacts
  3d  flywayUndo|rollbackCount  # undoes migrations, dropping what they added
