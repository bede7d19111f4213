version: 1
service: playwright
about: Drives a web browser with Playwright.
operations: |
  0   browser_snapshot|browser_take_screenshot|browser_console_messages|browser_network_requests|browser_wait_for|screenshot|get_visible_text|get_visible_html  # reads the page
  0   browser_navigate|browser_navigate_back|navigate url=<url>  # opens a page
  1   browser_resize|browser_hover|browser_tabs|browser_close|browser_pdf_save|browser_install  # adjusts the browser or saves the page
  2   browser_file_upload paths=<file>  # gives local files to the page
  3   browser_cookie_list|browser_cookie_get|browser_storage_state  # shows or saves sign-in cookies
  0   list_*|get_*|search_*  # lists or shows records
