"""Ask a person about an escalated call."""
