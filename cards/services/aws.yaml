version: 1
service: aws
about: Reads AWS documentation and manages AWS resources.
aliases: [awslabs]
operations: |
  0   list_*|get_*|search_*|describe_*|read_documentation|recommend|suggest_aws_commands|suggest_commands|analyze_log_group  # reads documentation, resources or logs
  3   get_secret_value|get_session_token|get_authorization_token|get_login_password|get_password_data SecretId=<id>  # shows a secret
  3   get_parameter|get_parameters|get_parameters_by_path WithDecryption=true Name=<name>  # shows decrypted parameters
  2p  create_resource|update_resource|put_object|put_item|update_item|update_function_code|update_service|create_stack|update_stack name=<name>  # creates or changes a resource
  2ap run_instances|stop_instances|reboot_instances InstanceIds=<id>  # starts or stops servers
  3d  terminate_instances InstanceIds=<id>  # destroys the servers
  3   create_access_key|attach_user_policy|attach_role_policy|put_role_policy|add_user_to_group|put_bucket_policy|authorize_security_group_ingress name=<name>  # grants access
  4   put_bucket_acl|put_object_acl ACL=public-read|public-read-write Bucket=<bucket>  # opens the data to everyone
  4d  delete_bucket|delete_table|delete_db_instance|delete_db_cluster|delete_cluster|delete_stack|delete_snapshot|delete_db_snapshot|delete_trail|delete_log_group|schedule_key_deletion name=<name>  # deletes it with all that it holds
  3d  delete_*  # deletes what it names
