version: 1
service: firecrawl
about: Scrapes, crawls and searches the web with Firecrawl.
checked: "firecrawl-mcp 3.22.2"
operations: |
  0   firecrawl_scrape|scrape|batch_scrape|map|crawl|extract url=<url>  # reads web pages
  0   firecrawl_search|search|deep_research query=<text>  # searches the web
  0   firecrawl_check_crawl_status|check_crawl_status|check_batch_status|agent_status id=<id>  # shows a job's progress
  0   research_*|monitor_get|monitor_list|monitor_check|monitor_checks  # reads papers or monitors
  2   firecrawl_monitor_create|monitor_create|monitor_update|monitor_run url=<url>  # sets up or runs a page monitor
  3d  firecrawl_monitor_delete|monitor_delete id=<id>  # deletes the monitor
  0   list_*|get_*|search_*  # lists or shows records
