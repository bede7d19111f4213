version: 1
service: git
about: Reads and changes a local Git repository through its MCP server.
operations: |
  0   git_status|status repo_path=<file>  # shows the state of the working tree
  0   git_diff|diff|diff_staged|diff_unstaged|log|show|branch|blame repo_path=<file>  # shows changes, commits or branches
  1   git_add|add repo_path=<file>  # stages files
  1   git_commit|commit repo_path=<file> message=<text>  # records a commit
  1   git_reset|reset repo_path=<file>  # unstages all changes
  3d  git_reset|reset mode=hard  # discards all uncommitted changes
  1   git_checkout|checkout|create_branch|init|stash|merge|pull|fetch|clone repo_path=<file> branch_name=<name>  # switches, creates or updates a local branch
  2   git_branch|branch operation|mode|action=delete  # deletes a local branch
  2d  git_stash|stash mode|action=drop|clear  # discards stashed changes
  2   git_push|push remote=<name> branch=<branch>  # pushes commits
  3d  git_push|push force=true branch=<branch>  # overwrites the remote branch's history
  3d  git_push|push delete=true branch=<branch>  # deletes the remote branch
  3d  git_clean|clean  # deletes untracked files
  0   git_clean|clean dryRun=true  # lists the files that it would delete
  0   list_*|get_*|search_*  # lists or shows records
