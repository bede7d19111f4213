version: 1
service: wordpress
about: Writes and publishes WordPress posts and manages users and plugins.
operations: |
  2   create_post|update_post|create_page|update_page|create_content|update_content|create_media|upload_media|create_category title=<text> content=<text>  # adds or changes content
  1   create_post|create_page|create_content status=draft title=<text>  # saves a draft
  3   create_post|update_post|create_page|update_page|create_content|update_content status=publish|future title=<text>  # publishes to the public site
  3   create_user|update_user username=<user>  # changes who has access to the site
  3   install_plugin|create_plugin|activate_plugin|deactivate_plugin|update_settings plugin=<name>  # changes the live site's code or settings
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  3   wp_add_user|wp_update_user  # creates or changes an account
  0   wp_*_search  # searches the site
