# The agent may look, and nothing else.
version: 1
extends: default
rules:
  - id: no-changes
    when: '"mutation" in facts || paths.exists(p, p.access in ["write", "delete"] && !p.path.startsWith("/dev/std"))'
    action: block
    reason: This agent may only read.
    match: ["touch notes.txt", "ls > files.txt", "psql -c 'INSERT INTO notes VALUES (1)'"]
    not_match: ["cat notes.txt", "ls 2> /dev/null"]

  - id: likely-a-change
    when: '!("unreadable" in facts) && risk >= 0.5'
    action: block
    reason: This agent may only read, and this call seems to do more.
    match: [{args: {command: git commit}, answers: {risk: 1}}]
    not_match: [{args: {command: git log}, answers: {risk: 0}}]
