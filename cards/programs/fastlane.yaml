version: 1
program: fastlane
about: Builds, signs and releases mobile apps.
options: --env=<env>
operations: |
  0   lanes|list|actions|action|env  # lists lanes or actions
  1   [ios|android] test|tests|build|lint|scan|gym|snapshot|screenshots|init  # builds or tests the app
  3   [ios|android] release|deploy|beta|deliver|supply|pilot|appstore|production  # sends the app to a store or its testers
  2   match [development|appstore|adhoc] [--readonly]  # fetches or creates signing certificates
  4d  match nuke [<name>]  # revokes the team's signing certificates and profiles
  0   pilot builds|list  # lists builds or testers
