version: 1
service: chrome devtools
about: Inspects and profiles pages in Chrome through DevTools.
aliases: [chromedevtools]
operations: |
  0   take_snapshot|take_screenshot|wait_for|performance_analyze_insight  # reads the page
  0   navigate_page|new_page|select_page url=<url>  # opens a page
  1   close_page|resize_page|emulate|hover|performance_start_trace|performance_stop_trace  # adjusts or profiles the browser
  2   upload_file filePath=<file>  # gives a local file to the page
  0   list_*|get_*|search_*  # lists or shows records
