"""The HTTP API, and the reviewers' inbox."""
