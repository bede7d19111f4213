version: 1
service: playwright
about: Drives a web browser with Playwright.
checked: "@playwright/mcp 0.0.86"
operations: |
  0   browser_snapshot|browser_take_screenshot|browser_console_messages|browser_network_requests|browser_wait_for|screenshot|get_visible_text|get_visible_html  # reads the page
  0   browser_navigate|browser_navigate_back|navigate url=<url>  # opens a page
  1   browser_resize|browser_hover|browser_tabs|browser_close|browser_pdf_save|browser_install  # adjusts the browser or saves the page
  2   browser_file_upload paths=<file>  # gives local files to the page
  3   browser_cookie_list|browser_cookie_get|browser_storage_state  # shows or saves sign-in cookies
  0   browser_find|browser_verify_*|browser_generate_locator|browser_network_request|browser_route_list  # finds or checks something on the page
  1   browser_start_*|browser_stop_*|browser_highlight|browser_emulate_media|browser_mouse_wheel|browser_mouse_move_xy|browser_route|browser_unroute  # records, scrolls or mocks in the browser
  0   list_*|get_*|search_*  # lists or shows records
  3   get_cookies|list_cookies|get_all_cookies  # shows sign-in cookies
  1   browser_press_key key=Escape|Tab|Backspace|ArrowUp|ArrowDown|ArrowLeft|ArrowRight|PageUp|PageDown|Home|End  # moves about the page or edits a field
