version: 1
program: gem
about: Installs, builds and publishes Ruby gems.
operations: |
  0   list|search|info|which|env|environment|contents|dependency|outdated|specification [<package>]  # shows gems
  1   install|i|uninstall|update|cleanup|pristine|build|fetch|unpack [-v|--version=<version>] [--no-document] [<package>]  # installs, removes or builds gems
  2   update --system  # updates RubyGems itself
  2   signin|signout  # stores or forgets a key
  3   push <file>  # publishes the gem
  3d  yank [-v|--version=<version>] <package>  # removes a published version
  0   owner <package>  # lists a gem's owners
  3   owner -a|--add|-r|--remove=<email> <package>  # changes who may publish the gem
