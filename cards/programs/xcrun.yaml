version: 1
program: xcrun
about: Runs Xcode's tools, such as the simulator's and the uploader.
options: --sdk=<name>
operations: |
  0   --show-sdk-path|--show-sdk-version|--find  # shows where a tool is
  0   simctl|devicectl|xctrace list|listapps|get_app_container  # lists devices or apps
  1   simctl boot|shutdown|create|install|uninstall|launch|terminate|openurl|io|push|ui [<id>]  # controls a simulator
  2d  simctl erase|delete <id>  # erases a simulator
  0   notarytool history|info|log [<id>]  # shows notarizations
  2   notarytool submit <file>  # sends the app to Apple to be checked
  3   altool --upload-app|--upload-package  # uploads the app to App Store Connect
