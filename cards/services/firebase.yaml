version: 1
service: firebase
about: Manages Firebase projects, Firestore data, users and messaging.
aliases: [firestore]
operations: |
  0   list_*|get_*|query_*|read_resources|validate_*|firestore_get_*|firestore_list_*|firestore_query_*|auth_get_*|functions_get_logs|crashlytics_get_*|remoteconfig_get_template|realtimedatabase_get_data  # reads data, users, logs or settings
  1   init|login|logout|update_environment  # sets up the local project
  2   create_project|create_app|add_document|update_document|firestore_add_document|firestore_update_document name=<name>  # creates a project or an app, or writes a document
  3d  realtimedatabase_set_data|database_set_data path=<file>  # overwrites all the data at the path
  3   auth_update_user|auth_disable_user|auth_set_claim uid=<id>  # changes a user's access
  3   messaging_send_message|remoteconfig_update_template|remoteconfig_publish_template title=<text>  # pushes a message or settings to users' devices
  3d  delete_*|firestore_delete_document  # deletes a document
  4d  delete_collection|delete_database|firestore_delete_database name=<name>  # deletes it with all its documents
