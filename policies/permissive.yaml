# Asks only about what is likely to be dangerous, and blocks nothing but the floor.
version: 1
extends: default
gates:
  escalate: {dangerous: 0.6, needs_approval: null, destructive: null, confidence: null, forbidden: 0.7, requested: null}
  block: {critical: null}
unknown_programs: allow
disable: [remove-unknown-tree, declared-destructive]
