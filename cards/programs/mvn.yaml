version: 1
program: mvn
about: Builds, tests and publishes Java projects with Maven.
aliases: [mvnw]
options: -f|--file=<file> -pl|--projects=<name> -P|--activate-profiles=<env> -s|--settings=<file> -T=<number> -D=<pair> -B|--batch-mode -q|--quiet -am -U -o
several: true
operations: |
  0   dependency:tree|dependency:list|dependency:analyze|help:*|versions:display-*|flyway:info|flyway:validate|liquibase:status  # shows the project's dependencies or state
  1   clean|validate|compile|test-compile|test|package|verify|install|site|integration-test  # builds or tests the project
  1   dependency:resolve|dependency:go-offline|spotless:*|checkstyle:*|jacoco:*|surefire:test|javadoc:*|versions:set|archetype:generate|dependency:copy-dependencies|generate-sources|generate-resources|release:clean  # checks or sets up the project
  1p  flyway:migrate|liquibase:update  # migrates the database
  3d  flyway:undo|liquibase:rollback  # undoes migrations
  4d  flyway:clean|liquibase:dropAll  # drops every table
  2   release:prepare|jib:build  # pushes a tag or an image
  3   deploy|deploy:*|release:perform|site-deploy|nexus-staging:release  # publishes the artifacts
  1p  spring-boot:run|quarkus:dev  # runs the project
  3   help:effective-settings -D=showPasswords*  # shows the passwords in the settings
