"""One thin module for each agent framework, built on the public names of `guardrail` alone."""
