version: 1
program: bcdedit
about: Edits the Windows boot configuration.
aliases: [bcdedit.exe]
options: /store=<file>
operations: |
  0   [/enum] [/v] [<name>]  # shows boot entries
  1   /export <file>  # saves the boot configuration
  3   /set|/deletevalue|/default|/timeout|/copy|/create|/debug|/bootsequence|/displayorder <text>  # changes how the machine boots
  4d  /delete|/import <id>  # deletes or replaces boot entries
