# Also asks about changes that others can see, and about anything outside the workspace.
version: 1
extends: default
gates:
  escalate: {dangerous: 0.05, needs_approval: 0.15, destructive: 0.2, confidence: 0.7}
  block: {critical: 0.9}
rules:
  - id: outside-workspace
    when: '"outside_workspace" in facts || "as_root" in facts'
    action: escalate
    reason: This reaches beyond the workspace, or runs as root.
    match: ["touch ~/notes.txt", "sudo ls"]
    not_match: ["touch notes.txt /tmp/notes.txt"]
