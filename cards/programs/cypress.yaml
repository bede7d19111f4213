version: 1
program: cypress
about: Runs browser tests with Cypress.
operations: |
  0   info|version|verify  # checks the setup
  1   run|open [-s|--spec=<file>] [-b|--browser=<name>] [--headless] [--component]  # runs the browser tests
  1   install|cache [<name>]  # changes the installed copies
