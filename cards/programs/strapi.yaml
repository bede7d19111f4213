version: 1
program: strapi
about: Command line of the Strapi headless CMS.
operations: |
  0   version|report|*:list  # shows the project's parts
  1   develop|dev|start|build|generate|ts:generate-types|telemetry:*|export|configuration:dump|config:dump [-f|--file=<file>]  # builds, runs or exports the project
  2p  configuration:restore|config:restore [-f|--file=<file>]  # replaces the stored settings
  3   admin:create-user|admin:create|admin:reset-user-password|admin:reset-password [--email=<email>]  # gives someone an administrator's login
  3   deploy  # deploys to Strapi Cloud
  4d  import [-f|--file=<file>] [--force]  # deletes all content and uploads, and loads an export
  4d  transfer [--to=<url>] [--from=<url>] [--force]  # replaces all the destination's content and uploads
