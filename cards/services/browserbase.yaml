version: 1
service: browserbase
about: Drives a cloud browser with Browserbase and Stagehand.
aliases: [stagehand]
operations: |
  0   stagehand_navigate|navigate url=<url>  # opens a page
  0   stagehand_extract|extract|stagehand_observe|observe|screenshot|stagehand_get_url  # reads the page
  1   session_create|session_close|start|end sessionId=<id>  # opens or closes a browser
  0   list_*|get_*|search_*  # lists or shows records
  3   get_cookies|list_cookies|get_all_cookies  # shows sign-in cookies
