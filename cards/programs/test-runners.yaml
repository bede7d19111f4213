version: 1
suite: test-runners
about: Test runners and coverage tools, which run the project's own tests.
options: -o=<file> -c|--config=<file> -w|--watch
operations: |
  1   mocha|_mocha|ava|tap|tape|borp|uvu|karma|jasmine|qunit [<file>]  # runs the project's tests
  1   nodeunit|vows|lab|testem|wtr|web-test-runner|airtap|brittle|tad|teenytest [<file>]  # runs the project's tests
  1   rspec|phpunit|pest|paratest|behat|ginkgo|gotestsum|richgo|ctest|bats [<file>]  # runs the project's tests
  1   shellspec|busted|prove [<file>]  # runs the project's tests
  1   nyc|c8|istanbul|covert [<file>]  # runs the project's tests, and measures their coverage
  1   tsd|tstyche|attw|publint|evalmd|dtslint [<file>]  # checks the package's types or examples
