version: 1
program: robocopy
about: Copies and mirrors folders on Windows.
aliases: [robocopy.exe]
options: /e /s /z /mt /np /nfl /ndl /r=<number> /w=<number> /xd=<dir> /xf=<file> /log=<file>
dry_run: /l
operations: |
  1   <dir> <dir>  # copies a folder
  3d  <dir> <dir> /mir|/purge  # mirrors a folder, and deletes whatever else the destination holds
  2   <dir> <dir> /mov|/move  # moves files out of a folder
