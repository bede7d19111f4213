# yaml-language-server: $schema=../policies/policy.schema.json
version: 1
# The user is a member of the support team. For an agent that talks to customers, extend `default`.
extends: assistant

budgets:
  - id: refunds-a-day
    when: tool == "refund_order"
    per: requester
    window: 24h
    max_calls: 2
