version: 1
program: gh api
about: Sends a request to GitHub's REST or GraphQL API.
options: -H|--header=<text> -q|--jq=<text> -t|--template=<text> --hostname=<host> --cache=<number> --paginate --slurp -i|--include --silent
checked: "2.102.0"
operations: |
  0   repos/*|/repos/*|user|/user|users/*|/users/*|orgs/*|/orgs/*|search/*|/search/*|rate_limit|notifications  # reads from GitHub
  2   repos/*|/repos/*|user|/user|users/*|/users/*|orgs/*|/orgs/*|search/*|/search/*|rate_limit|notifications -f|--raw-field|-F|--field|--input=<pair>  # sends a change to GitHub
  2   repos/*|/repos/*|user|/user|users/*|/users/*|orgs/*|/orgs/*|search/*|/search/*|rate_limit|notifications -X|--method=POST|PUT|PATCH  # sends a change to GitHub
  0   repos/*|/repos/*|user|/user|users/*|/users/*|orgs/*|/orgs/*|search/*|/search/*|rate_limit|notifications -X|--method=GET -f|--raw-field|-F|--field=<pair>  # reads from GitHub
  2   repos/*/comments|repos/*/replies|repos/*/reviews|repos/*/reactions|repos/*/labels|repos/*/issues|repos/*/pulls -f|--raw-field|-F|--field|--input=<pair>  # comments on or opens an issue or pull request
  2   repos/*/comments|repos/*/replies|repos/*/reviews|repos/*/reactions|repos/*/labels|repos/*/issues|repos/*/pulls -X|--method=POST|PATCH -f|--raw-field|-F|--field|--input=<pair>  # comments on or opens an issue or pull request
  3   */collaborators/*|*/memberships/*|*/protection|*/protection/*|*/rulesets|*/rulesets/*|*/keys|*/hooks|*/secrets/*|*/transfer|*/releases -X|--method=POST|PUT|PATCH [-f|--raw-field|-F|--field|--input=<pair>]  # changes a repository's access, protection or releases
  3   */keys|*/hooks|*/transfer|*/releases -f|--raw-field|-F|--field|--input=<pair>  # adds a key, hook or release, or hands the repository over
  4   repos/*|/repos/* -X|--method=PATCH -f|--raw-field|-F|--field=private=false|visibility=public  # makes a repository public
  3d  -X|--method=DELETE <url>  # deletes something at GitHub
  0   graphql -f|--raw-field|-F|--field=query={*|query=query*  # reads from GitHub
  2a  graphql -f|--raw-field|-F|--field=*mutation*  # sends a change to GitHub
  3d  graphql -f|--raw-field|-F|--field=*mutation*delete*  # deletes something at GitHub
  3d  */git/refs/* -X|--method=PATCH -f|--raw-field|-F|--field=force=true  # overwrites a branch
