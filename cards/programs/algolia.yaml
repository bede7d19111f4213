version: 1
program: algolia
about: Manages Algolia search indexes.
options: -p|--profile=<env> -y|--confirm
operations: |
  0   search <name>  # searches an index
  0   indices|objects|settings|rules|synonyms list|browse|get [<name>]  # shows indexes or records
  2p  objects|settings|rules|synonyms import|update|set|save <name>  # changes records or settings
  3   apikeys list|get|create  # shows or issues API keys
  3d  objects|rules|synonyms|apikeys delete <name>  # deletes records, rules or keys
  4d  indices delete|clear|move|copy <name>  # deletes or overwrites an index
