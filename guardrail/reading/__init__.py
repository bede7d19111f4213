"""Split a call into steps and state facts on each. Nothing here runs anything."""
