version: 1
program: xcopy
about: Copies files and folders on Windows.
aliases: [xcopy.exe]
options: /e /s /i /y /h /q /d
dry_run: /l
operations: |
  1   <file> <dir>  # copies files
