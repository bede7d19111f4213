version: 1
service: okta
about: Manages Okta users, groups, applications and policies.
operations: |
  2   create_group|update_group name=<name>  # creates or renames a group
  3   create_user|update_user|deactivate_user|suspend_user|reset_password|reset_factors user_id=<id>  # changes a person's account or sign-in
  3   add_user_to_group|remove_user_from_group|assign_role user_id=<id> group_id=<id>  # changes a person's access
  3   create_application|update_application|deactivate_application|create_policy|update_policy|deactivate_policy|create_policy_rule|update_policy_rule|deactivate_policy_rule id=<id>  # changes how people sign in
  3d  delete_*|confirm_delete_*  # deletes a user, a group, an application or a policy
  0   list_*|get_*|search_*  # lists or shows records
