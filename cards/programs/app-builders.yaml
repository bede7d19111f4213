version: 1
suite: app-builders
about: Builds desktop and mobile apps and browser extensions.
operations: |
  1   react-native start|run-ios|run-android|build-ios|build-android|bundle|doctor|info|config [--reset-cache]  # builds or runs the app
  1   tauri dev|build|info|init|icon|add  # builds or runs the app
  1   tuist generate|install|build|test|clean|graph|edit  # generates, builds or tests the Xcode project
  1x  electron-builder [--dir] [--mac] [--linux] [--win] [-p|--publish=never]  # packages the app
  3   electron-builder -p|--publish=always|onTag|onTagOrDraft  # publishes a release of the app
  1   electron-forge start|package|make  # runs or packages the app
  3   electron-forge publish  # publishes a release of the app
  1   wxt build|zip|prepare|clean  # builds the extension
  3   wxt submit  # sends the extension to the stores
