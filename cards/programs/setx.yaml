version: 1
program: setx
about: Sets lasting environment variables on Windows.
aliases: [setx.exe]
operations: |
  2   <name> <text>  # sets one of the user's variables for good
  2ad path <text>  # replaces the user's PATH, cut to 1,024 characters
  3   <name> <text> /m  # sets a variable for the whole machine
