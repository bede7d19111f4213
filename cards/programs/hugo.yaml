version: 1
program: hugo
about: Builds and serves static sites with Hugo.
options: -s|--source=<dir> -e|--environment=<env> -d|--destination=<dir>
checked: "0.111.3"
operations: |
  0   version|env|config|list  # shows the site's setup
  1   build|server|serve|new|mod|gen [--minify] [--gc] [-D]  # builds or serves the site
  3   deploy [--target=<name>]  # publishes the site, and deletes remote files that it lacks
  0   deploy --dryRun  # shows what would be published
  1   [--minify] [--gc] [-D]  # builds the site
