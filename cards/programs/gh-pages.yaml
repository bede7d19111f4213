version: 1
program: gh-pages
about: Publishes a folder on GitHub Pages.
operations: |
  3   [-d|--dist=<dir>] [-b|--branch=<branch>]  # replaces the published site
