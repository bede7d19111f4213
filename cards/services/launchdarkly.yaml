version: 1
service: launchdarkly
about: Manages LaunchDarkly feature flags and AI configs.
aliases: [launch darkly]
operations: |
  2   create-feature-flag|create-flag|create-ai-config|create-ai-config-variation projectKey=<id> name=<name>  # creates a flag or a config
  2p  update-feature-flag|toggle-flag|update-targeting-rules|update-rollout|update-ai-config|update-ai-config-targeting projectKey=<id> environmentKey=<env>  # changes what a flag serves
  4d  delete-project|delete-environment projectKey=<id>  # deletes it with all its flag settings
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
