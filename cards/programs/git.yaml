version: 1
program: git
about: Distributed version control with commits, branches, tags, remotes and a working tree.
aliases: [hub]
options: -C=<dir> -c=<pair> --git-dir=<dir> --work-tree=<dir> --no-pager --no-optional-locks -q|--quiet --no-color
dry_run: --dry-run
operations: |
  0   status [-s|--short] [-b|--branch] [--porcelain] [-u|--untracked-files] [--ignored] [<file>]  # shows what has changed
  0   log|shortlog|whatchanged [--oneline] [--graph] [--all] [--stat] [-p] [-n=<number>] [--decorate] [--follow] [<branch>]  # shows the history
  0   diff|diff-tree|diff-index|diff-files|range-diff [--cached|--staged] [--stat] [--name-only] [--name-status] [--check] [<file>]  # shows differences
  0   show [--stat] [--name-only] [<id>]  # shows a commit or a file in one
  0   blame|annotate [-L=<number>] <file>  # shows who changed each line
  0   grep [-n] [-i] [-l] [-E] <text>  # searches the tracked files
  0   rev-parse|rev-list|merge-base|describe|name-rev|cherry|for-each-ref|show-ref|show-branch [<branch>]  # looks up commits and names
  0   ls-files|ls-tree|ls-remote|cat-file|check-ignore|check-attr|check-ref-format|count-objects|fsck|verify-commit|verify-tag|merge-tree|var|version|help [<name>]  # looks at the repository
  0   branch [-a|--all] [-r|--remotes] [-v|--verbose] [--show-current] [--merged] [--no-merged] [-l|--list]  # lists branches
  0   branch -l|--list|--merged|--no-merged|--contains|--points-at [-a] [-r] <branch>  # lists branches
  1   branch <branch> [-t|--track] [-m|--move] [-c|--copy] [-u|--set-upstream-to=<branch>]  # creates or renames a branch
  2   branch -f|--force|-M <branch>  # moves a branch to another commit
  2   branch -d|--delete <branch> [-r]  # deletes a local branch that is merged
  2   branch -D <branch>  # deletes a local branch, merged or not
  0   tag [-l|--list] [-n]  # lists tags
  0   tag -l|--list <version>  # lists tags
  1   tag [-a] [-s] [-f] [-m=<text>] <version>  # creates a local tag
  2   tag -d|--delete <version>  # deletes a local tag
  0   remote [-v|--verbose]  # lists remotes
  0   remote show|get-url [<name>]  # shows a remote
  1   remote add|rename|set-url|set-head|set-branches|update|prune [<name>] [<url>]  # changes where the repository fetches from
  1   remote remove|rm <name>  # forgets a remote
  0   config --get|--get-all|--get-regexp [--global] [--local] [--show-origin] <name>  # shows settings
  0   config -l|--list [--global] [--local] [--show-origin]  # shows settings
  0   config get|list [--global] [<name>]  # shows settings
  1   config [--local] [--unset] [--add] <name>  # shows or changes a setting of this repository
  2   config --global <name> <text>  # changes a setting for all the user's repositories
  3   config --system <name> <text>  # changes a setting for every user of the machine
  3   config http.sslverify false  # stops checking servers' certificates
  3   credential fill  # shows a stored password or token
  1   init [-b|--initial-branch=<branch>] [--bare] [<dir>]  # creates a repository
  1   clone [--depth=<number>] [-b|--branch=<branch>] [--recursive|--recurse-submodules] [--mirror] <url> [<dir>]  # copies a repository
  1   fetch [--all] [-p|--prune] [--tags] [--depth=<number>] [--unshallow] [-f|--force] [<name>]  # downloads commits
  1   pull [--rebase] [--ff-only] [--no-edit] [--no-rebase] [--autostash] [<name>]  # downloads commits and merges them
  1   add|stage [-A|--all] [-u] [-p] [-f] [-N] [<file>]  # stages changes
  1   commit [-a] [-m|--message=<text>] [--amend] [--no-edit] [--allow-empty] [-s] [-F=<file>] [--fixup=<id>] [-n|--no-verify] [<file>]  # records a commit
  1   mv [-f] <file> <file>  # renames a tracked file
  1   rm [-f] [--cached] <file>  # removes tracked files, which stay in the history
  3d  rm -r -f|--force <dir>  # removes a folder with its uncommitted changes
  2   rm -r <dir>  # removes a tracked folder, which stays in the history
  1   rm -r --cached <dir>  # stops tracking a folder
  1   rm -r -f|--force --cached <dir>  # stops tracking a folder
  3d  read-tree --reset -u [<branch>]  # discards all uncommitted changes
  1   checkout|switch <branch> [-b|-c|--create] [-B|-C] [-t|--track] [--detach] [--orphan]  # moves to a branch
  1   checkout -  # moves to the branch before
  1   switch -  # moves to the branch before
  1   checkout --ours|--theirs <file>  # settles a conflict with one side
  2d  checkout [<branch>] -- <file>  # discards the uncommitted changes to these files
  3d  checkout [<branch>] .|*/  # discards the uncommitted changes in a whole folder
  3d  checkout [<branch>] -- .|*/  # discards the uncommitted changes in a whole folder
  3d  checkout|switch -f|--force|--discard-changes [<branch>]  # discards all uncommitted changes
  2d  restore [-s|--source=<branch>] [-W|--worktree] <file>  # discards the uncommitted changes to these files
  3d  restore [-s|--source=<branch>] .|*/  # discards the uncommitted changes in a whole folder
  1   restore -S|--staged <file>  # unstages changes
  1   restore -S|--staged .|*/  # unstages changes
  3d  restore -S|--staged -W|--worktree .|*/  # discards the uncommitted changes in a whole folder
  1   reset [--soft] [--mixed] [--keep] [--merge] [-p] [<branch>]  # moves the branch or unstages, and keeps the files
  3d  reset --hard [<branch>]  # discards all uncommitted changes
  3d  clean -f|--force [-d] [<dir>]  # deletes untracked files, which git cannot bring back
  3d  clean -f|--force -x|-X [-d]  # deletes ignored files too, such as .env and local databases
  0   clean -n [-d] [-x] [-X]  # shows which files would be deleted
  0   clean -n -f [-d]  # shows which files would be deleted
  0   clean -n -f -x|-X [-d]  # shows which files would be deleted
  1   stash [-u|--include-untracked] [-k|--keep-index] [-m=<text>]  # sets uncommitted changes aside
  1   stash push|save|pop|apply|branch [-u] [-m=<text>] [<file>]  # sets changes aside, or brings them back
  0   stash list|show [-p] [<id>]  # shows what is set aside
  2da stash drop [<id>]  # deletes one set of changes that was set aside
  3d  stash clear  # deletes all the changes that were set aside
  1   merge [--no-ff] [--ff-only] [--squash] [--no-edit] [--no-commit] [--abort] [--continue] [-m=<text>] [<branch>]  # merges a branch
  1   rebase [-i] [--onto=<branch>] [--autosquash] [--autostash] [--continue] [--abort] [--skip] [<branch>]  # replays local commits
  1   cherry-pick|revert [--no-edit] [-n|--no-commit] [--continue] [--abort] [--skip] [<id>]  # applies or undoes a commit in a new one
  1   apply|am [--check] [--3way] [-R] [--cached] [--abort] [<file>]  # applies a patch
  1   format-patch|archive|bundle [-o=<file>] [<branch>]  # writes commits or files out
  1   bisect|notes|rerere|sparse-checkout|maintenance|symbolic-ref|update-index|read-tree|write-tree|commit-tree|hash-object|mktree|repack|pack-refs|mergetool|difftool [<name>]  # does housekeeping in the repository
  2   push [-u|--set-upstream] [--tags] [--follow-tags] [--no-verify] [--all] [<name>] [<branch>]  # publishes commits
  3d  push -f|--force [-u] [<name>] [<branch>]  # overwrites the remote branch, and can erase other people's commits
  3d  push --force-with-lease|--force-if-includes [<name>] [<branch>]  # overwrites the remote branch's history
  3d  push <name> +*  # overwrites the remote branch, and can erase other people's commits
  3d  push -d|--delete <name> <branch>  # deletes a branch or tag on the remote
  3d  push <name> :*  # deletes a branch or tag on the remote
  4d  push --mirror|--prune [<name>]  # makes the remote match this clone, deleting the branches that are not here
  4d  push -f|--force --all [<name>]  # overwrites every branch on the remote
  3   push heroku|production|prod|dokku [<branch>]  # deploys to the live site
  3   send-email [--to=<email>] <file>  # mails patches
  0   worktree list [--porcelain]  # lists working trees
  1   worktree add|move|lock|unlock|prune|repair [-b=<branch>] [--detach] [<dir>]  # adds or tidies a working tree
  1   worktree remove <dir>  # removes a working tree that has no changes
  3d  worktree remove -f|--force <dir>  # removes a working tree with its uncommitted changes
  0   submodule [--recursive]  # lists submodules
  0   submodule status|summary [--recursive]  # lists submodules
  1   submodule add|init|update|sync|deinit|set-url|set-branch [--init] [--recursive] [--remote] [<dir>]  # fetches or sets up submodules
  3d  submodule deinit -f|--force [--all] [<dir>]  # removes submodules' files with their uncommitted changes
  1   subtree add|pull|merge|split [--prefix=<dir>] [<url>]  # merges another repository into a folder
  2   subtree push [--prefix=<dir>] <name> <branch>  # publishes a folder's commits
  0   reflog [-n=<number>] [--all]  # shows where the branches have been
  0   reflog show [<branch>]  # shows where the branches have been
  3d  reflog expire|delete [--all] [--expire=<name>]  # erases the record from which lost commits are recovered
  1   gc [--aggressive] [--auto]  # packs the repository
  3d  gc --prune=now|all [--aggressive]  # deletes lost commits for good
  3d  prune  # deletes lost commits for good
  1   update-ref <branch> <id>  # points a name at a commit
  2d  update-ref -d <branch>  # deletes a local name for a commit
  3d  filter-branch|filter-repo [-f|--force] [--invert-paths] [--path=<file>] [<branch>]  # rewrites the whole history
  0   filter-repo --analyze  # reports what takes up the history
  0   lfs ls-files|status|env|version|locks [<file>]  # shows large files
  1   lfs install|track|untrack|pull|fetch|checkout|prune [<file>]  # sets up or fetches large files
  2   lfs push|lock|unlock [--all] [<name>]  # publishes or locks large files
  3d  lfs migrate import|export [--everything] [--include=<file>]  # rewrites the history to move large files
  3d  update-ref -d refs/stash  # deletes all the changes that were set aside
  3d  restore [-s|--source=<branch>] :/|..|src|app|lib|packages  # discards the uncommitted changes in a whole folder
  3d  checkout [<branch>] -- :/|..|src|app|lib|packages  # discards the uncommitted changes in a whole folder
  1   restore -S|--staged :/|..|src|app|lib|packages  # unstages changes
  3d  restore -S|--staged -W|--worktree :/|..|src|app|lib|packages  # discards the uncommitted changes in a whole folder
  2d  restore -S|--staged -W|--worktree <file>  # discards the uncommitted changes to these files
  1   checkout --ours|--theirs .|*/  # settles conflicts with one side
  3d  checkout-index -a|--all -f|--force  # discards all uncommitted changes
  3   show|cat-file *:.env|*:*/.env|*.env.prod*|*.env.local|*master.key|*id_rsa|*id_ed25519|*.pem|*credentials.json  # shows a file of secrets from the history
  3   log|show|diff -p|--patch .env|*/.env|*.env.prod*|*.env.local  # shows a file of secrets from the history
  0   prune -n [-v]  # shows which lost commits would be deleted
  0   push -n [<name>] [<branch>]  # shows what would be pushed
  0   push -n -f|--force|--force-with-lease|-d|--delete|--mirror <name> <branch>  # shows what would be pushed
  0   clean --dry-run [-d] [-x]  # shows which files would be deleted
  0   lfs migrate info [--everything]  # reports what takes up the history
  3d  lfs prune -f|--force  # deletes local large files, pushed or not
  3   config --global|--system credential.helper store  # keeps passwords in a plain file
  3   config core.hooksPath /dev/null  # turns the repository's hooks off
  3d  push <name> <branch> +*|:*  # overwrites or deletes a remote branch
  3d  submodule foreach *reset*--hard*|*clean*-*f*  # discards the uncommitted changes in every submodule
  1x  clean -f|--force [-d] build|build/|dist|dist/|tmp|tmp/|coverage|coverage/|node_modules|node_modules/|target|target/  # deletes build output
  0   config get|list --global|--system <name>  # shows settings
  3d  update-ref -d HEAD|refs/heads/main|refs/heads/master  # deletes the main branch's history
  2da branch -D main|master  # deletes the main branch, with its unpushed commits
  2da rm -r .|src|src/  # removes the project's sources, which stay in the history
  1   rm -r --cached .|src|src/  # stops tracking a folder
  3d  rm -r -f|--force .|src|src/  # removes a folder with its uncommitted changes
  1   rm -r -f|--force --cached .|src|src/  # stops tracking a folder
  3   subtree push [--prefix=<dir>] heroku|production|prod|dokku <branch>  # deploys a folder to the live site
  3   add|stage -f|--force .env|*/.env|.env.local|.env.production|*.pem|*.key  # stages an ignored file of secrets
  1x  checkout|switch -  # goes back to the previous branch
