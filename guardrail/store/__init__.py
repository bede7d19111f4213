"""The database that replicas share: the audit log, and what has been taught."""
