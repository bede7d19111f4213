"""The store's schema."""

import sqlalchemy as sql

METADATA = sql.MetaData()
_ORDERED = sql.Text().with_variant(sql.Text(collation="C"), "postgresql")  # By bytes, whatever the locale.

# One row. The first stores had only the audit log, and no such table: they are version 1.
SCHEMA = sql.Table("guardrail_schema", METADATA, sql.Column("version", sql.Integer, nullable=False))

EVENTS = sql.Table(
    "audit_events",
    METADATA,
    sql.Column("sequence", sql.BigInteger().with_variant(sql.Integer, "sqlite"), primary_key=True, autoincrement=False),
    sql.Column("format", sql.Integer, nullable=False),
    sql.Column("time", _ORDERED, nullable=False, index=True),
    sql.Column("call", _ORDERED, nullable=False, index=True),
    sql.Column("event", sql.Text, nullable=False),
    sql.Column("body", sql.Text, nullable=False),
    # For filters and counts. A decision has all three.
    sql.Column("tool", sql.Text),
    sql.Column("run_id", sql.Text),
    sql.Column("state", sql.Text),  # The action, the answer or the status.
    sql.Column("hash", sql.Text),  # Null until an event from before the chain is taken into it.
    *(
        sql.Index(f"ix_audit_events_{name}", name, "sequence", sqlite_where=known, postgresql_where=known)
        for name in ("event", "tool", "run_id", "state")
        for known in [sql.text(f"{name} IS NOT NULL")]
    ),
)

REQUESTS = sql.Table(
    "guardrail_requests",
    METADATA,
    sql.Column("id", _ORDERED, primary_key=True),  # The call's, in the log.
    sql.Column("key", sql.Text, unique=True),
    sql.Column("binding", sql.Text, nullable=False),
    sql.Column("resumable", sql.Boolean, nullable=False),
    sql.Column("queued", sql.Boolean, nullable=False),
    sql.Column("announced", sql.Boolean, nullable=False, default=False),
    sql.Column("state", sql.Text, nullable=False),
    sql.Column("created", _ORDERED, nullable=False),
    sql.Column("expires", _ORDERED, nullable=False),
    sql.Column("request", sql.Text, nullable=False),
    sql.Column("answer", sql.Text),
    sql.Index("ix_guardrail_requests_open", "state", "expires"),
)

TOKENS = sql.Table(
    "guardrail_tokens",
    METADATA,
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("role", sql.Text, nullable=False),
    sql.Column("digest", sql.Text, nullable=False, unique=True),  # The token itself is kept nowhere.
    sql.Column("created", sql.Text, nullable=False),
)

# Every version ever installed. Its name stands beside its bytes, so that its scope is known if they are damaged.
PACKAGES = sql.Table(
    "guardrail_packages",
    METADATA,
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("version", sql.Integer, primary_key=True),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("anchor", sql.Text, nullable=False),
    sql.Column("digest", sql.Text, nullable=False),
    sql.Column("text", sql.Text, nullable=False),
    sql.Column("content", sql.LargeBinary, nullable=False),
)

ACTIVE = sql.Table(
    "guardrail_active",
    METADATA,
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("version", sql.Integer, nullable=False),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("words", sql.Integer, nullable=False),  # In its describing text.
)

CHANGES = sql.Table(
    "guardrail_changes",
    METADATA,
    sql.Column("sequence", sql.Integer, primary_key=True),
    sql.Column("token", sql.Text, nullable=False),  # Random, so that a guard notices a store that was replaced.
    sql.Column("time", sql.Text, nullable=False),
    sql.Column("name", sql.Text, nullable=False, index=True),
    sql.Column("verb", sql.Text, nullable=False),
    sql.Column("version", sql.Integer),  # Null when none is active.
    sql.Column("earlier", sql.Integer),  # The change that a rollback returns to.
)

# The inverted index of the active domain experts' texts.
TERMS = sql.Table(
    "guardrail_terms",
    METADATA,
    sql.Column("term", sql.Text, primary_key=True),
    sql.Column("name", sql.Text, primary_key=True, index=True),
    sql.Column("times", sql.Integer, nullable=False),
    sqlite_with_rowid=False,
)
