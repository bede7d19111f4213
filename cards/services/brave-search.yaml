version: 1
service: brave search
about: Searches the web, news, images and places with Brave.
aliases: [brave]
checked: "@brave/brave-search-mcp-server 2.1.4"
operations: |
  0   brave_web_search|web_search query=<text>  # searches the web
  0   brave_local_search|local_search|news_search|image_search|video_search|summarizer query=<text>  # searches places, news or media
  0   brave_place_search|place_search|llm_context query=<text>  # searches places or page contents
  0   list_*|get_*|search_*  # lists or shows records
