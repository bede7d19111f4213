version: 1
service: huggingface
about: Searches and manages models, datasets and Spaces on Hugging Face.
aliases: [hugging face, hf]
operations: |
  0   model_search|dataset_search|space_search|paper_search|hub_repo_search|hub_repo_details|model_details|dataset_details|doc_search|doc_fetch|whoami query=<text>  # searches or reads the Hub
  2   create_repo|duplicate_space repo_id=<id>  # creates a repository
  3   upload_file|upload_folder repo_id=<id>  # publishes files to the repository
  4   update_repo_settings|update_repo_visibility private=false repo_id=<id>  # makes the repository public
  4d  delete_repo repo_id=<id>  # deletes the repository and its history
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
