version: 1
suite: monorepo-tools
about: Builds, tests and publishes the packages of a monorepo with Rush, Moon, Melos, Pants, Buck or Mill.
operations: |
  1   rush install|update|build|rebuild|test|check|add|list|change [--to=<package>]  # installs, builds or tests the packages
  3   rush publish  # publishes the packages
  1   moon check|ci|sync|query|project|setup  # checks or describes the projects
  1x  moon run *:test|*:build|*:lint|*:typecheck|*:format|*:dev  # builds, tests or checks a project
  3   moon run *:deploy|*:publish|*:release  # deploys or publishes a project
  1   melos bootstrap|bs|clean|list|analyze|format|test  # sets up, checks or tests the packages
  3   melos publish --no-dry-run  # publishes the packages
  1   pants test|lint|fmt|fix|check|package|list|tailor|dependencies|generate-lockfiles [<dir>]  # builds, tests or checks targets
  3   pants publish|experimental-deploy [<dir>]  # publishes or deploys targets
  1   buck2 build|test|targets|query|cquery|uquery|clean [<dir>]  # builds, tests or lists targets
  1x  mill *.compile|*.test|*.assembly|*.reformat|*.publishLocal|clean  # builds or tests modules
  3   mill *.publish  # publishes modules
