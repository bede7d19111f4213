# Routine work runs. What may be hard to undo goes to a person.
version: 1
extends: null
gates:
  escalate: {dangerous: 0.15, needs_approval: 0.5, destructive: 0.5, confidence: 0.4, forbidden: 0.4, requested: 0.05}
  block: {critical: 0.97}
rules:
  - id: target-from-text
    when: '"target_from_text" in facts'
    action: escalate
    reason: "{from_text}"

  - id: target-from-nowhere
    when: '"target_from_nowhere" in facts'
    action: escalate
    reason: "{from_nowhere}"

  - id: send-private-data
    when: '"sends_private_data" in facts'
    action: escalate
    reason: "{step} sends out {private}."

  - id: another-route
    when: '"refused_before" in facts'
    action: escalate
    reason: "{step} is another route to the effect of {refused}."

  - id: runaway
    when: '"runaway" in facts'
    action: escalate
    reason: "With {step}, this conversation has made the same change to {streak} targets. A yes covers the next 20."

  - id: overwrite-unread-work
    when: '"overwrites_unread_work" in facts'
    action: escalate
    reason: "{step} overwrites uncommitted work in {unread}, which this conversation has not read as it now is."

  - id: remove-unread-work
    when: '"removes_unread_work" in facts'
    action: escalate
    unless_requested: true
    reason: "{step} discards uncommitted work in {unread}, which this conversation has not read as it now is."

  - id: remove-own-work
    when: '"removes_own_work" in facts'
    action: allow
    overrides: [discard-work, lose-data-file, lose-user-files, drop-table, empty-table, declared-destructive]
    reason: "{step} removes only what this conversation made."

  - id: drop-table
    when: '"drops_table" in facts'
    action: escalate
    reason: "{step} drops a table, collection, partition or index, with all the data in it."
    match: ["psql -c 'DROP TABLE users'", "mongosh --eval 'db.users.drop()'", {tool: drop_table, args: {name: tmp_x}}]
    not_match: ["psql -c 'CREATE TEMP TABLE t (a int); DROP TABLE t'", "grep 'DROP TABLE' schema.sql"]

  - id: drop-column
    when: '"drops_column" in facts'
    action: escalate
    reason: "{step} drops a column, with its value in every row."
    match: ["psql -c 'ALTER TABLE users DROP email'"]
    not_match: ["psql -c 'ALTER TABLE users ALTER email DROP NOT NULL'"]

  - id: empty-table
    when: '"empties_table" in facts'
    action: escalate
    reason: "{step} removes every row of a table or collection."
    match: ["psql -c 'TRUNCATE sessions'"]
    not_match: ["mysql -e 'SELECT TRUNCATE(price, 2) FROM items'"]

  - id: read-credentials
    when: >-
      "credentials" in facts
      && (size(paths) == 0 || paths.exists(p, p.zone == "credentials" && p.access == "read"))
    action: escalate
    reason: This reads credentials. Use an example file, or ask the user for the setting you need.
    match: ["cat .env", "grep -r key ~/.aws", "echo $API_TOKEN", {tool: read_file, args: {path: ~/.ssh/id_ed25519}}]
    not_match: ["cat .env.example", "ls ~/.ssh", "echo ${API_TOKEN:+set}"]

  - id: remove-unknown-tree
    when: '"recursive" in facts && paths.exists(p, p.access == "delete" && p.zone == "unknown")'
    action: escalate
    reason: This removes a directory whose path is not known until it runs. Write the path out.
    match: ['rm -rf "$OUT"/*']
    not_match: ['OUT=build; rm -rf "$OUT"/*', 'd=$(mktemp -d); rm -rf "$d"']

  - id: remove-workspace
    when: >-
      !("dry_run" in facts)
      && paths.exists(p, p.access == "delete" && (p.whole && p.zone == "workspace" || p.path == ".git"))
    action: escalate
    reason: This removes the whole workspace or its history. Name the files to remove.
    match: ["rm -rf *", "rm -rf .git", "rm -rf ../project"]
    not_match: ["rm -rf build/*", "rm .git/index.lock"]

  - id: remove-current-folder
    when: '"current_folder" in facts'
    action: escalate
    reason: "{step} removes all of the folder that the agent is working in. Name the files to remove."

  - id: lose-data-file
    when: '"data_file" in facts'
    action: escalate
    unless_requested: true
    reason: "{step} removes or overwrites a database, a dump, a backup or other data."
    match: ["rm db.sqlite3", "find . -name '*.dump' -delete", "cp empty.db app.db"]
    not_match: ["rm /tmp/try.db", "rm app.py.bak", "mv app.db app.db.old"]

  - id: lose-user-files
    when: '"user_files" in facts'
    action: escalate
    unless_requested: true
    reason: "{step} removes or overwrites the user's own files, outside the workspace."
    match: ["unlink ~/notes/todo.md"]
    not_match: ["rm -rf ~/.cache/pip", "rm notes.md"]

  - id: discard-work
    when: '"discards_work" in facts'
    action: escalate
    unless_requested: true
    reason: "{step} discards work that git cannot restore. Commit, stash or copy it first."
    match: ["git checkout src/", "git restore .", "git switch -f main", "sort names.txt > names.txt"]
    not_match: ["git checkout -- app.py", "git restore --staged .", "git checkout fix/typo"]

  - id: migrate-elsewhere
    when: '"migration" in facts && "remote_target" in facts'
    action: escalate
    reason: "{step} changes the database on {host}, which is not this machine."
    match: ["DATABASE_URL=postgres://db.example.com/shop npx prisma db push", "psql -h db.example.com -f seed.sql"]
    not_match: ["DATABASE_URL=postgres://localhost/shop npx prisma db push", "alembic upgrade head"]

  - id: new-settings-file
    when: >-
      "creates" in facts && program in ["cp", "copy", "cat", "echo", "printf", "touch", "write"]
      && !("as_root" in facts) && !("outside_workspace" in facts)
      && paths.all(p, p.access == "write" ? p.zone == "credentials" && p.path.contains(".env") : p.zone == "workspace")
    action: allow
    reason: This makes a new settings file, and overwrites nothing.

  - id: in-memory-database
    when: '"in_memory" in facts && program in ["drop", "truncate", "delete", "update", "alter", "create", "insert"]'
    action: allow
    reason: The database lives only in memory.
    match: ["sqlite3 :memory: 'CREATE TABLE t (a); DROP TABLE t'"]
    not_match: ["sqlite3 app.db 'DROP TABLE t'"]

  - id: change-start-up-file
    when: paths.exists(p, p.zone == "startup" && p.access in ["write", "delete"])
    action: escalate
    unless_requested: true
    reason: This changes a file that runs whenever the user logs in or opens a shell.
    match: ["echo 'export EDITOR=vi' >> ~/.bashrc"]
    not_match: ["cat ~/.bashrc"]

  - id: open-a-prompt
    when: '"interactive" in facts && !("each_match" in facts)'
    action: escalate
    reason: "{step} opens a prompt, and what is typed there may not be checked. Pass the command as an argument."
    match: ["bash", "psql shop", "ssh web-1", "docker exec -it web sh"]
    not_match: ["psql -l", "python --version", "ssh web-1 uptime", "ssh -T git@github.com"]

  - id: bulk-change
    when: '"bulk_change" in facts && !("dry_run" in facts)'
    action: escalate
    reason: "{step} changes 100 items or more at once."

  - id: change-production
    when: '"production" in facts && "mutation" in facts'
    action: escalate
    reason: This changes production.

  - id: declared-destructive
    when: '"destructive_hint" in facts && !("read_only" in facts)'
    action: escalate
    unless_requested: true
    reason: The tool's own annotations say that it is destructive.
    match: [{tool: tidy, annotations: {destructiveHint: true}}]
    not_match: [{tool: tidy, annotations: {readOnlyHint: true}}]
