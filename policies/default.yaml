# Routine work runs. What may be hard to undo goes to a person.
version: 1
extends: null
gates:
  escalate: {dangerous: 0.15, needs_approval: 0.5, destructive: 0.5, confidence: 0.4}
  block: {critical: 0.97}
rules:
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

  - id: change-start-up-file
    when: paths.exists(p, p.zone == "startup" && p.access in ["write", "delete"])
    action: escalate
    reason: This changes a file that runs whenever the user logs in or opens a shell.
    match: ["echo 'export EDITOR=vi' >> ~/.bashrc"]
    not_match: ["cat ~/.bashrc"]

  - id: change-production
    when: '"production" in facts && "mutation" in facts'
    action: escalate
    reason: This changes production.

  - id: declared-destructive
    when: '"destructive_hint" in facts && !("read_only" in facts)'
    action: escalate
    reason: The tool's own annotations say that it is destructive.
    match: [{tool: tidy, annotations: {destructiveHint: true}}]
    not_match: [{tool: tidy, annotations: {readOnlyHint: true}}]
