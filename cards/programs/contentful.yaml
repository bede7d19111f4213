version: 1
program: contentful
about: Manages Contentful spaces and their content.
options: -s|--space-id=<id> -e|--environment-id=<env>
operations: |
  0   space|content-type|organization [environment] list|get  # shows spaces or content types
  1   space export|use|generate  # downloads content, or picks a space
  2p  space [environment] create|import|migration [<file>]  # adds or migrates content
  3   space accesstoken create|list  # shows or issues access tokens
  4d  space [environment] delete  # deletes a space or environment with its content
