version: 1
service: puppeteer
about: Drives a web browser with Puppeteer.
checked: "@modelcontextprotocol/server-puppeteer 2025.5.12"
operations: |
  0   puppeteer_navigate|navigate url=<url>  # opens a page
  0   puppeteer_screenshot|screenshot name=<name>  # takes a picture of the page
  1   puppeteer_hover|hover selector=<name>  # moves the pointer over an element
  0   list_*|get_*|search_*  # lists or shows records
  3   get_cookies|list_cookies|get_all_cookies  # shows sign-in cookies
