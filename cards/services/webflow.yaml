version: 1
service: webflow
about: Edits and publishes Webflow sites, pages and CMS collections.
operations: |
  0   sites_list|sites_get|pages_list|pages_get_*|collections_list|collections_get|collections_items_list_items site_id=<id>  # reads sites, pages or items
  2   collections_create|collections_items_create_item|collections_items_update_items|pages_update_page_settings|pages_update_static_content collection_id=<id>  # changes unpublished content
  3   sites_publish|publish_site|collections_items_publish_items|collections_items_create_item_live|collections_items_update_items_live site_id=<id>  # publishes to the live site
  3d  delete_*|collections_items_delete_item  # deletes what it names
  0   list_*|get_*|search_*  # lists or shows records
