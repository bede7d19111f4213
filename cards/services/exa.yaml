version: 1
service: exa
about: Searches the web and code examples with Exa.
operations: |
  0   web_search_exa|web_search|get_code_context_exa|company_research_exa|company_research|linkedin_search_exa query=<text>  # searches the web
  0   crawling_exa|crawling|web_fetch_exa|web_fetch url=<url>  # reads a web page
  0   deep_researcher_start|deep_researcher_check  # researches a question
  0   list_*|get_*|search_*  # lists or shows records
