version: 1
program: gh run
about: Shows, reruns and deletes GitHub Actions runs.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text>
checked: "2.102.0"
operations: |
  0   list|ls [-w|--workflow=<name>] [-b|--branch=<branch>] [-L|--limit=<number>] [-s|--status=<name>] [-c|--commit=<id>]  # lists workflow runs
  0   view|watch [--log] [--log-failed] [-j|--job=<id>] [--exit-status] [<id>]  # shows a workflow run
  1   download [-n|--name=<name>] [-D|--dir=<dir>] [<id>]  # downloads a run's artifacts
  2   rerun [--failed] [-j|--job=<id>] [<id>]  # runs a workflow again
  2   cancel [<id>]  # cancels a workflow run
  3d  delete [<id>]  # deletes a run with its logs
