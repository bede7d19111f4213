version: 1
service: canva
about: Creates, edits and exports Canva designs.
operations: |
  1   generate-design|create-design-from-candidate|export-design|resize-design|import-design-from-url|upload-asset-from-url|create-folder|move-item-to-folder design_id=<id>  # creates, files or exports a design
  2   comment-on-design|reply-to-comment|commit-editing-transaction design_id=<id>  # comments on or edits a design
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
