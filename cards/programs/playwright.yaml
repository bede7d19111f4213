version: 1
program: playwright
about: Runs browser tests with Playwright.
options: -c|--config=<file>
operations: |
  1p  test [--project=<name>] [-g|--grep=<text>] [--headed] [--reporter=<name>] [-u|--update-snapshots] [--workers=<number>] [<file>]  # runs the browser tests
  0   show-report|show-trace [<file>]  # shows test results
  1   install|uninstall|codegen|open|screenshot|pdf|merge-reports|clear-cache [<name>]  # installs or drives a browser
  2   install-deps [<name>]  # installs system packages
  2   install --with-deps [<name>]  # installs browsers and system packages
  0   test --list [--project=<name>]  # lists the tests
