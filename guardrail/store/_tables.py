"""The store's schema."""

import sqlalchemy as sql

METADATA = sql.MetaData()

# One row. The first stores had only the audit log, and no such table: they are version 1.
SCHEMA = sql.Table("store_schema", METADATA, sql.Column("version", sql.Integer, nullable=False))

EVENTS = sql.Table(
    "audit_events",
    METADATA,
    sql.Column("sequence", sql.Integer, primary_key=True),
    sql.Column("format", sql.Integer, nullable=False),
    sql.Column("time", sql.Text, nullable=False),
    sql.Column("call", sql.Text, nullable=False, index=True),
    sql.Column("event", sql.Text, nullable=False),
    sql.Column("body", sql.Text, nullable=False),
    sqlite_autoincrement=True,
)

# Every version ever installed. Its name stands beside its bytes, so that its scope is known if they are damaged.
PACKAGES = sql.Table(
    "expert_packages",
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
    "expert_active",
    METADATA,
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("version", sql.Integer, nullable=False),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("words", sql.Integer, nullable=False),  # In its describing text.
)

CHANGES = sql.Table(
    "expert_changes",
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
    "expert_terms",
    METADATA,
    sql.Column("term", sql.Text, primary_key=True),
    sql.Column("name", sql.Text, primary_key=True, index=True),
    sql.Column("times", sql.Integer, nullable=False),
    sqlite_with_rowid=False,
)
