version: 1
program: shopify
about: Builds and deploys Shopify themes and apps.
options: -s|--store=<name> --path=<dir> -t|--theme=<id>
operations: |
  0   theme|app list|info|check|logs|versions  # shows themes or apps
  1   theme|app|hydrogen init|dev|build|generate|package|pull  # builds or runs the project
  2   theme push|share|rename [-u|--unpublished]  # uploads a theme
  3   theme push -l|--live|-a|--allow-live|-p|--publish  # overwrites the theme that customers see
  3   theme publish [-f|--force]  # changes the theme that customers see
  3d  theme delete [-f|--force]  # deletes a theme
  3   app deploy|release [-f|--force]  # releases the app to its shops
  2p  hydrogen deploy [--env=<env>]  # deploys the storefront
  3   app env show|pull  # shows the app's secrets
