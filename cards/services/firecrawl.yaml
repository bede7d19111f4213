version: 1
service: firecrawl
about: Scrapes, crawls and searches the web with Firecrawl.
operations: |
  0   firecrawl_scrape|scrape|batch_scrape|map|crawl|extract url=<url>  # reads web pages
  0   firecrawl_search|search|deep_research query=<text>  # searches the web
  0   firecrawl_check_crawl_status|check_crawl_status|check_batch_status|agent_status id=<id>  # shows a job's progress
  0   list_*|get_*|search_*  # lists or shows records
