version: 1
service: jenkins
about: Inspects and runs Jenkins jobs and builds.
operations: |
  0   whoAmI|query_items|findJobsWithScmUrl  # shows the user or finds jobs
  2p  triggerBuild|build_item|build_job|rebuildBuild jobFullName=<name>  # runs the job
  2   stop_build|cancel_queue_item|updateBuild|create_job|disable_job|enable_job jobFullName=<name>  # stops a build or changes a job
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
