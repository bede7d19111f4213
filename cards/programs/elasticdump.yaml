version: 1
program: elasticdump
about: Copies Elasticsearch and OpenSearch indexes.
aliases: [multielasticdump]
options: --input=<url> --type=<name> --limit=<number>
operations: |
  1   --output=<file>  # writes an index to a file
  2p  --output=http*  # writes documents into an index
  4d  --delete [--output=<file>]  # deletes the documents from the source as it copies them
