version: 1
service: context7
about: Looks up library documentation with Context7.
operations: |
  0   resolve-library-id libraryName=<name>  # finds a library
  0   query-docs|get-library-docs libraryId=<id> query=<text>  # reads a library's documentation
  0   query-code query=<text>  # searches a library's source
  0   list_*|get_*|search_*  # lists or shows records
