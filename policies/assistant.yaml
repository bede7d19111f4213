# For an agent whose user is its operator: a clear request stands for an approval, up to risk 3.
# Not for an agent that serves customers, who have approved nothing by asking.
version: 1
extends: default
gates:
  escalate: {unless_requested: 0.8}
