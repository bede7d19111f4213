version: 1
program: gh
about: GitHub's command line for gists, keys, variables, labels, projects, codespaces and search.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text> -L|--limit=<number>
checked: "2.102.0"
operations: |
  0   status|browse|version|help|completion  # shows what is going on at GitHub
  0   search code|commits|issues|prs|repos [--owner=<user>] [<text>]  # searches GitHub
  0   gist|label|cache|variable|ssh-key|gpg-key|org|ruleset|extension|ext|alias|config|codespace|cs|project|agent-task list|ls|view|get|check|search|logs|item-list|field-list [<name>]  # lists or shows things at GitHub
  0   attestation verify|download|trusted-root [<file>]  # checks where an artifact came from
  1   co <number>  # checks out a pull request
  1   alias|config set|delete|import|clear-cache [<name>]  # changes the tool's own settings
  1   gist clone <id>  # copies a gist
  3   gist create|new [-d|--desc=<text>] [<file>]  # uploads files to a link that anyone who has it can read
  4   gist create|new -p|--public [<file>]  # publishes files for everyone to read
  2   gist edit|rename <id>  # changes a gist
  3d  gist delete [--yes] <id>  # deletes a gist
  2   label create|edit|clone [-c|--color=<name>] [-d|--description=<text>] [-f|--force] <name>  # creates or changes a label
  3d  label delete [--yes] <name>  # deletes a label and takes it off every issue
  2   cache delete [-a|--all] [<id>]  # deletes build caches
  2p  variable set [-b|--body=<text>] [-e|--env=<env>] <name>  # sets a variable for workflows
  3d  variable delete|remove [-e|--env=<env>] <name>  # deletes a variable that workflows use
  3   ssh-key|gpg-key add [-t|--title=<text>] [<file>]  # lets a key act for the account
  3d  ssh-key|gpg-key delete [-y|--yes] <id>  # removes a key from the account
  2   extension|ext install|upgrade [--all] [<name>]  # installs an extension's code
  1   extension|ext remove|create <name>  # removes or starts an extension
  2   project create|edit|copy|close|link|unlink|mark-template|field-create|item-add|item-create|item-edit|item-archive [--owner=<user>] [<number>]  # changes a project board
  3d  project delete [--owner=<user>] <number>  # deletes a project board
  3d  project item-delete|field-delete [--id=<id>] [<number>]  # deletes an item or a field from a project board
  2   codespace|cs create|stop|edit|rebuild|code|cp|jupyter [-c|--codespace=<name>]  # starts, stops or changes a codespace
  0   codespace|cs ports  # lists forwarded ports
  3   codespace|cs ports visibility *:public  # opens a codespace's port to the internet
  3d  codespace|cs delete [--all] [-f|--force] [-c|--codespace=<name>]  # deletes codespaces with their unpushed work
  0   discussion|skill list|view|preview|search [<name>]  # lists or shows discussions and skills
  2   discussion create|edit|comment [-t|--title=<text>] [-b|--body=<text>] [<number>]  # opens or changes a discussion
  2   skill install|update [<name>]  # installs instructions for coding agents
  3   skill publish [<dir>]  # publishes skills
  2   agent-task create [<text>]  # starts a coding agent on the repository
  3   codespace|cs ports visibility *:org  # opens a codespace's port to the organisation
