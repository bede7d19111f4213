version: 1
service: gcp
about: Lists and manages Google Cloud projects, services and storage.
aliases: [google cloud, gcloud, cloud run]
operations: |
  0   list_*|get_*|search_*|read_object_*  # reads resources, objects or logs
  2p  deploy_local_folder|deploy_file_contents|deploy_container_image project=<name> service=<name>  # deploys a service
  2   create_project|create_bucket|write_object|upload_object|copy_object|move_object name=<name>  # creates a resource or writes an object
  2ap stop_instance|reset_instance|create_instance name=<name>  # starts or stops a server
  3   access_secret_version|create_service_account_key|set_iam_policy name=<name>  # shows a secret or grants access
  4d  delete_project|delete_bucket|delete_cluster name=<name>  # deletes it with all that it holds
  3d  delete_*  # deletes what it names
