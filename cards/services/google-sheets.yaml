version: 1
service: google sheets
about: Reads and changes cells, rows and sheets in Google Sheets.
aliases: [gsheets, googlesheets, google workspace]
operations: |
  1   create_spreadsheet|create_sheet|copy_sheet|format_cells title=<text>  # adds or formats a sheet
  2   update_cells|update_cell|batch_update_cells|update_values|modify_sheet_values|append_values|append_rows|add_rows|add_columns|rename_sheet spreadsheet_id=<id> range=<name>  # writes cells
  3d  clear_values|clear_range|clear_sheet spreadsheet_id=<id> range=<name>  # erases the values in the range
  3   share_spreadsheet spreadsheet_id=<id> email=<email>  # shares the spreadsheet
  0   list_*|get_*|search_*|read_*|find_in_spreadsheet  # reads cells or sheets
  3d  delete_*  # deletes what it names
