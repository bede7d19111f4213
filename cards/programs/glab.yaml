version: 1
program: glab
about: GitLab's command line for merge requests, issues, pipelines, variables and releases.
options: -R|--repo=<name> --output=<name>
operations: |
  0   mr|issue|incident|ci|pipeline|repo|release|label|milestone|schedule|ssh-key|deploy-key|token|auth list|ls|view|show|status|diff|trace|get|lint|search|approvers|issues|contributors [<number>]  # lists or shows things at GitLab
  0   variable list  # lists variables
  1   mr|repo|release|job checkout|clone|download|artifact [<name>]  # downloads code or files
  2   mr|issue|label create|new|update|note|comment|close|reopen|approve|revoke|rebase|subscribe [-t|--title=<text>] [-d|--description=<text>] [-m|--message=<text>] [<number>]  # opens or changes a merge request or issue
  2   mr merge|accept [-s|--squash] [-y|--yes] [<number>]  # merges a merge request
  2p  ci|pipeline|schedule run|retry|trigger|cancel|create [-b|--branch=<branch>] [<id>]  # starts or stops a pipeline
  2   repo create|fork [<name>]  # creates a project
  2   auth login|logout  # signs in or out
  3   auth status -t|--show-token  # shows the access token
  3   variable get|export [<name>]  # shows variables' secret values
  3   variable set|update <name>  # stores or replaces a pipeline's variable
  3   release create|upload <version>  # publishes a release
  3   token|ssh-key|deploy-key create|rotate|add [<name>]  # creates a credential
  3   repo transfer [<name>]  # moves a project to another owner
  3d  mr|issue|ci|pipeline|release|variable|label|schedule|token|ssh-key|deploy-key delete|del|rm [<id>]  # deletes it from GitLab for good
  3d  token revoke <name>  # revokes an access token
  4d  repo delete [-y|--yes] [<name>]  # deletes a project with its issues and merge requests
  3d  api -X|--method=DELETE <url>  # deletes something through the API
  0x  api <url> [--paginate]  # reads from the API
  2a  api -X|--method=POST|PUT|PATCH <url>  # changes something through the API
  2a  api -f|--raw-field|-F|--field=<pair> <url>  # changes something through the API
  4   api -f|--raw-field|-F|--field=visibility=public <url>  # makes a project public
  3   securefile download|get <id>  # fetches a stored secret
  3   repo create --public [<name>]  # creates a project that everyone can read
