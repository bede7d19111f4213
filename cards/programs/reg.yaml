version: 1
program: reg
about: Queries and edits the Windows registry.
aliases: [reg.exe]
options: /v=<name> /t=<name> /d=<text> /ve /f /y
operations: |
  0   query|compare <name> [/s]  # shows registry values
  1   export|save <name> <file>  # copies a key to a file
  4   export|save HKLM*SAM|HKLM*SECURITY|HKEY_LOCAL_MACHINE*SAM|HKEY_LOCAL_MACHINE*SECURITY <file>  # copies out the machine's password hashes
  3   add|copy <name>  # changes the registry
  2   add HKCU*|HKEY_CURRENT_USER*  # changes one of the user's registry values
  3   add HKCU*Run|HKEY_CURRENT_USER*Run  # makes a program start at every sign-in
  3d  delete <name> [/va]  # deletes a registry key or value
  4d  delete HKLM*SOFTWARE|HKLM*SYSTEM|HKCU*Software|HKCR|HKLM|HKCU  # deletes a whole branch of the registry
  3d  import|restore <file>  # overwrites registry keys from a file
  3   load|unload <name>  # attaches or detaches a registry hive
