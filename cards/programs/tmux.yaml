version: 1
program: tmux
about: Runs terminals in sessions that stay open.
options: -L=<name> -S=<file> -t=<name>
checked: "3.3a"
operations: |
  0   ls|list-sessions|list-windows|lsw|list-panes|lsp|list-clients|list-keys|has-session|has|capture-pane|capturep|show-options|show|display-message|display [-p]  # shows sessions or what is on their screens
  1   attach|attach-session|a|detach|detach-client|select-window|select-pane|switch-client|rename-session|rename-window|resize-pane|resize-window|select-layout|clear-history [<name>]  # arranges sessions and windows
  2   kill-session|kill-window|killw|kill-pane|killp  # ends a terminal and what runs in it
  3   kill-server  # ends every session and all that runs in them
  3   kill-session -a  # ends every other session and all that runs in them
