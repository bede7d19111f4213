version: 1
program: slack
about: Builds and deploys Slack apps.
options: -a|--app=<id> -w|--team=<name>
operations: |
  0   doctor|version|activity|manifest  # shows the app's state
  0   app|auth|trigger|env|collaborator|datastore list|info|get|query|count  # lists or shows the app's parts
  1   create|init [<name>]  # starts a project
  2   run|install|login|logout  # runs or installs the app in a workspace
  2   trigger|env|datastore create|update|add|put  # changes the app's triggers, variables or records
  3   deploy  # deploys the app
  3   collaborator add|remove <email>  # changes who controls the app
  3   auth token  # shows a token
  3d  trigger|env|datastore delete|remove|bulk-delete  # deletes a trigger, a variable or records
  4d  [app] delete  # deletes the app with its data
  3d  [app] uninstall  # removes the app from a workspace
