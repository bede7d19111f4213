version: 1
program: go
about: Builds, tests and manages Go modules.
options: -C=<dir> -tags=<name> -mod=<name> -v -x
operations: |
  0   version|env|list|doc|help|vet [-m] [-json] [<package>]  # inspects packages and settings
  1   env -w|-u <pair>  # changes the user's Go settings
  1   build [-o=<file>] [-ldflags=<text>] [-race] [-trimpath] [<package>]  # builds packages
  1   test [-run=<name>] [-count=<number>] [-race] [-cover] [-coverprofile=<file>] [-timeout=<number>] [-short] [-bench=<name>] [<package>]  # runs the tests
  1x  run .|./|main.go|./cmd/server|./cmd/api  # runs the project's program
  1   fmt|fix|generate [<package>]  # formats or generates code
  1   get|install [-u] [<package>]  # fetches or installs packages
  0   mod graph|why|verify [<package>]  # explains the dependencies
  1   mod|work init|tidy|download|vendor|edit|use|sync [<package>]  # changes the module's dependencies
  1   clean [-cache] [-testcache] [-modcache]  # removes build output and caches
  1   tool cover|pprof|trace|nm|objdump|compile|vet|dist|golangci-lint|staticcheck [<file>]  # runs one of Go's analysis tools
  4d  run *goose*|*migrate*|*dbmate* [<name>] [<url>] reset|drop  # drops every table
  3d  run *goose*|*migrate*|*dbmate* [<name>] [<url>] down|rollback  # undoes migrations, dropping what they added
