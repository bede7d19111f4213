version: 1
program: sf
about: The Salesforce command line.
aliases: [sfdx]
options: -o|--target-org=<env> --json
dry_run: --dry-run
operations: |
  0   org|package|config|alias|sobject|limits list|describe|get  # lists orgs, packages or settings
  0   data query|get|search [-q|--query=<text>]  # reads records
  3   org display|open [--verbose]  # shows an access token or a login link
  1   project retrieve|generate|convert  # writes project files
  1   org login|logout  # signs in or out
  1   apex run test  # runs the tests
  2ap apex run [-f|--file=<file>]  # runs code in the org
  0   project deploy validate|preview|report  # checks a deployment
  2p  project deploy start|quick  # deploys to the org
  2p  data create|update|upsert|import  # writes records
  3d  data delete record  # deletes a record
  4d  data delete bulk  # deletes many records
  3d  project delete source  # deletes components from the org
  2   org create scratch|sandbox  # creates an org
  4d  org delete scratch|sandbox  # deletes an org with its data
  3   org assign permset|permsetlicense  # grants access
