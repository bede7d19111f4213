version: 1
suite: windows-permissions
about: Shows and changes Windows file owners and access lists with icacls and takeown.
operations: |
  0   icacls <file> [/t] [/verify]  # shows who may use a file
  2   icacls <file> /grant|/deny|/remove|/inheritance|/setowner|/reset  # changes who may use a file
  3   icacls <dir> /grant|/deny|/remove|/inheritance|/setowner|/reset /t  # changes who may use a whole folder
  3   icacls <file> /grant everyone:*  # opens a file to everyone
  3   icacls <dir> /restore=<file>  # replaces many files' permissions
  2   takeown /f=<file> [/a]  # takes ownership of a file
  3   takeown /f=<dir> /r  # takes ownership of a whole folder
