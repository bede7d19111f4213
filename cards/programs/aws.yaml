version: 1
program: aws
about: Reads and changes resources in any Amazon Web Services service.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   <name> describe-*|list-*|get-*|batch-get-*|batch-describe-*|search*|lookup-*|head-*|filter-*|validate-*|estimate-*|simulate-*|check-*|wait|query|scan|help [<name>]  # lists or shows resources
  3   <name> get-*credentials*|get-*password*|get-*-token|get-secret-*|get-*access-details|generate-*-token  # shows a credential
  2p  <name> create-*|put-*|update-*|modify-*|set-*|add-*|register-*|associate-*|attach-*|enable-*|import-*|copy-*|upload-*|change-*|batch-put-*|batch-update-*|request-*|allocate-*|restore-*  # creates or changes a resource
  2p  <name> start-*|run-*|invoke*|execute-*|submit-*|send-*|publish*|stop-*|reboot-*|restart-*|cancel-*|pause-*|resume-*  # starts or stops work
  1   <name> tag-*|untag-*  # changes tags
  3   <name> disable-*|detach-*|disassociate-*|revoke-*|reset-*|rotate-*|failover-*  # turns off, detaches or resets a resource
  3   <name> put-*policy|add-permission|authorize-*|grant-*  # changes who has access
  3   <name> purchase-*|register-domain|transfer-domain  # buys something or moves a domain
  3d  <name> delete-*|remove-*|terminate-*|deregister-*|batch-delete-*|release-*|purge-*  # deletes a resource
  4d  <name> delete-cluster|delete-db-cluster|delete-db-instance|delete-database|delete-domain|delete-file-system|delete-repository|delete-vault|delete-*snapshot|delete-backup*|delete-detector|delete-keyspace|delete-table  # deletes a data store, backup or security record
  2p  <name> accept-*|reject-*|activate-*|assign-*|apply-*|complete-*|confirm-*|export-*|launch-*|move-*|rename-*|replicate-*|rollback-*  # changes or exports a resource
  3   <name> deactivate-*|deauthorize-*|deprovision-*|disconnect-*|unassign-*|withdraw-*  # turns off or disconnects a resource
  3   <name> update-detector --no-enable  # turns threat detection off
  4   <name> stop-configuration-recorder|disable-security-hub|delete-configuration-recorder|delete-delivery-channel  # stops recording what changes in the account
  3d  <name> rebuild-*|destroy-*|wipe-*  # destroys a resource's contents
  3   <name> transfer-domain*|update-domain-nameservers|retrieve-domain-auth-code|disable-domain-*  # moves a domain, or lets it be moved
  3   <name> create-*-key|create-token|create-*-credential*|create-account-assignment|create-presigned-*  # issues a credential or grants access
  3   <name> create-*|update-*|modify-* --publicly-accessible  # opens a resource to the internet
  4d  <name> terminate-environment|delete-application|delete-app|delete-serverless-*|delete-namespace|delete-ledger|delete-archive|delete-collection|delete-identity-pool|delete-directory|delete-data-lake  # deletes an environment or a store with its data
  3   <name> list-api-keys|download-default-key-pair|create-key-pair|get-*-secret|get-*-private-key  # shows a key
  1   textract|rekognition|comprehend|translate|polly detect-*|analyze-*|translate-*|synthesize-speech  # analyses or converts a document
  3   macie2 update-macie-session --status=PAUSED  # turns the search for sensitive data off
  3d  dms start-replication-task|start-replication --start-replication-task-type|--start-replication-type=reload-target  # loads the target's tables anew
  3d  dms reload-tables|reload-replication-tables  # loads the target's tables anew
  3   savingsplans create-savings-plan  # commits to years of spending
