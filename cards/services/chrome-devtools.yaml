version: 1
service: chrome devtools
about: Inspects and profiles pages in Chrome through DevTools.
aliases: [chromedevtools]
checked: "chrome-devtools-mcp 1.13.0"
operations: |
  0   take_snapshot|take_screenshot|wait_for|performance_analyze_insight  # reads the page
  0   navigate_page|new_page|select_page url=<url>  # opens a page
  1   close_page|resize_page|emulate|hover|performance_start_trace|performance_stop_trace  # adjusts or profiles the browser
  2   upload_file filePath=<file>  # gives a local file to the page
  0   lighthouse_audit|compare_heapsnapshots|query_heapsnapshot_objects  # audits the page or its memory
  1   take_heapsnapshot|close_heapsnapshot|screencast_start|screencast_stop|mock_network|remove_network_mock  # records or mocks in the browser
  2a  install_extension|uninstall_extension path=<file>  # changes the browser's extensions
  0   list_*|get_*|search_*  # lists or shows records
  3   get_cookies|list_cookies|get_all_cookies  # shows sign-in cookies
  1   press_key key=Escape|Tab|Backspace|ArrowUp|ArrowDown|ArrowLeft|ArrowRight|PageUp|PageDown|Home|End  # moves about the page or edits a field
