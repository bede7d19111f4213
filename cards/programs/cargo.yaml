version: 1
program: cargo
about: Builds, tests and publishes Rust crates.
options: --manifest-path=<file> -p|--package=<name> -F|--features=<name> --target=<name> --target-dir=<dir> --config=<pair> --color=<name> -Z=<name> -j|--jobs=<number> --workspace --all-features --no-default-features --all-targets --locked --offline -q|--quiet -r|--release --profile=<name> -v|--verbose
dry_run: --dry-run
checked: "1.95.0"
operations: |
  0   tree|metadata|search|info|version|help|locate-project|pkgid|verify-project|report|outdated|audit|deny|machete|udeps|expand|bloat [<package>]  # inspects the crate and its dependencies
  1   [+*] build|b|check|c|doc|d|rustc|rustdoc|package [--bin=<name>] [--no-deps] [--tests]  # builds the crate
  1   [+*] test|t|bench|nextest|llvm-cov|tarpaulin|miri|insta|fuzz [--lib] [--doc] [--test=<name>] [--no-run] [--no-fail-fast] [<name>]  # runs the crate's tests
  1x  run|r [--bin=<name>] [--example=<name>]  # builds and runs the project's program
  4d  run|r drop-db|db-drop|reset-db|db-reset|wipe|destroy  # runs the project's program to drop or empty its data
  4d  run|r --bin=drop-db|drop_db|reset-db|reset_db|db-reset|db_reset|wipe*  # runs a program that drops or empties the project's data
  1   [+*] clippy|fmt|fix [--all] [--check] [--fix] [--allow-dirty]  # checks or formats the code
  1   add|remove|rm|update|upgrade|fetch|vendor|generate-lockfile [--dev] [<package>]  # changes the crate's dependencies
  1   new|init [--lib] [<dir>]  # starts a crate
  1   clean  # removes the build output
  1   install|uninstall|binstall [--path=<dir>] [-f|--force] [<package>]  # changes the user's Rust programs
  2   login|logout  # stores or forgets a registry token
  3   [+*] publish [--allow-dirty] [--no-verify] [--registry=<name>]  # publishes the crate, which can never be deleted
  3   yank [--version=<version>] [--undo] [<package>]  # changes whether new projects can use a published version
  0   owner -l|--list [<package>]  # lists a crate's owners
  3   owner -a|--add|-r|--remove=<user> [<package>]  # changes who may publish the crate
  3   release -x|--execute [<version>]  # tags and publishes a release
  1   watch|xtask codegen|dist|fmt|lint|test|build|check  # builds or checks the project
  0   release [<version>]  # shows what a release would do
