version: 1
program: xcodebuild
about: Builds, tests and archives Xcode projects.
options: -project=<file> -workspace=<file> -scheme=<name> -configuration=<name> -destination=<text> -sdk=<name> -derivedDataPath=<dir> -archivePath=<dir> -quiet
several: true
operations: |
  0   -list|-showsdks|-showBuildSettings|-showdestinations|-version  # shows the project's settings
  1   build|test|clean|analyze|archive|build-for-testing|test-without-building  # builds or tests the project
  1   -resolvePackageDependencies  # fetches the project's packages
  2   -exportArchive [-exportOptionsPlist=<file>] [-exportPath=<dir>]  # exports the app, or uploads it if its options say so
