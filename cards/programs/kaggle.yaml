version: 1
program: kaggle
about: Command line of Kaggle datasets, competitions and notebooks.
options: -p|--path=<dir> -m|--message=<text> -c|--competition=<name> -f|--file=<file>
operations: |
  0   <group> list|files|status|submissions|leaderboard|view [<name>]  # shows what is on Kaggle
  1   <group> download|init|pull|output|metadata|get [--unzip] [<name>]  # downloads files
  2   <group> create|version|push|submit|update  # uploads a dataset, notebook or entry
  3   datasets|d create -u|--public  # publishes a dataset for everyone
  3d  datasets|d version -d|--delete-old-versions  # uploads a version, and deletes the earlier ones
  3d  <group> delete [-y] <name>  # deletes it from Kaggle
