version: 1
service: tavily
about: Searches and reads the web with Tavily.
checked: "tavily-mcp 0.2.22"
operations: |
  0   tavily_search|search|research query=<text>  # searches the web
  0   tavily_extract|extract|crawl|map url=<url>  # reads web pages
  0   list_*|get_*|search_*  # lists or shows records
