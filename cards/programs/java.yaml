version: 1
program: java
about: The Java runtime.
options: -cp|-classpath=<dir>
operations: |
  0   -version|--list-modules  # shows the version or its modules
  1   org.junit.runner.JUnitCore <name>  # runs tests
  1   -jar=*junit-platform-console*|*checkstyle*|*google-java-format*|*plantuml*  # tests, checks or documents the project
