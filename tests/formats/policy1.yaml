# Every key of a policy of version 1.
version: 1
extends: default
disable: [change-start-up-file]
gates:
  escalate: {dangerous: 0.2, destructive: 0.6, needs_approval: 0.6, confidence: 0.3, act_probability: null}
  block: {critical: 0.99}
script_gates:
  escalate: {dangerous: 0.8}
tools:
  lookup: {reader: sql, argument: q, production: true, gates: {escalate: {dangerous: 0.1}}}
unattended: false
limits: {argument_bytes: 5000, steps: 50, nesting: 20, model_passes: 100}
secret_patterns: ['acme_[0-9]{8}']
rules:
  - id: large-refund
    when: tool == "refund" && args.cents > 10000 && !has(context.lead)
    action: block
    reason: Ask a lead.
    match: [{tool: refund, args: {cents: 20000}, description: Refund., annotations: {}, answers: {risk: 3}}]
    not_match: [{tool: refund, args: {cents: 20000}, context: {lead: true}}, "ls"]
