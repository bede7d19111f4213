version: 1
program: tea
about: Gitea's command line for issues, pull requests, releases and repositories.
options: -r|--repo=<name> -l|--login=<name> -o|--output=<name>
operations: |
  0   issues|issue|pulls|pr|releases|release|repos|repo|labels|milestones|login|organizations list|ls|search  # lists things at Gitea
  0   whoami|open|notifications  # shows the account
  1   clone <name>  # copies a repository
  1   pulls|pr checkout <number>  # checks out a pull request
  2   issues|issue|pulls|pr|repos|repo|labels|milestones create|edit|close|reopen|approve|reject|review|merge|fork [<number>]  # creates or changes something at Gitea
  2   comment <number> <text>  # comments on an issue
  3   releases|release create [--tag=<version>]  # publishes a release
  3d  releases|release|labels|milestones delete|rm <name>  # deletes it from Gitea
  4d  repos|repo|organizations|org delete|rm [<name>]  # deletes a repository or an organization
