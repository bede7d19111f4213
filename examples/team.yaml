# yaml-language-server: $schema=../policies/policy.schema.json
version: 1
extends: default

tools:
  run_query: {reader: sql, argument: q, production: true}

rules:
  - id: small-refund
    when: tool == "refund" && args.cents <= 2000
    action: allow
    reason: Small refunds need no approval.
    match: [{tool: refund, args: {order_id: A1, cents: 500}}]
    not_match: [{tool: refund, args: {order_id: A1, cents: 2001}}]

  - id: large-refund
    when: tool == "refund" && args.cents > 2000
    action: escalate
    reason: A refund of more than 20.00 needs a person's approval.
    match: [{tool: refund, args: {order_id: A1, cents: 2001}}]
    not_match: [{tool: get_order, args: {order_id: A1}}]
