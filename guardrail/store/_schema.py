"""The store's tables, as the statements that lead to each version. A new store takes the same steps as an old one."""

from collections.abc import Iterator

_SQLITE = {"ordered": "TEXT", "large": "INTEGER", "serial": "INTEGER", "bytes": "BLOB", "clustered": "WITHOUT ROWID"}
# Ids and times are ordered by their bytes, whatever the locale.
_POSTGRES = {"ordered": 'TEXT COLLATE "C"', "large": "BIGINT", "serial": "SERIAL", "bytes": "BYTEA", "clustered": ""}

# The index of calls. It follows from the events, so a search makes it again if it is emptied.
_CALLS = """guardrail_calls (
    sequence {large} NOT NULL PRIMARY KEY,  -- This and the next five are those of the call's decision.
    call TEXT NOT NULL,
    time {ordered} NOT NULL,
    tool TEXT,
    state TEXT,
    run_id TEXT,
    conversation TEXT,
    requester TEXT NOT NULL,
    expires {ordered},
    status TEXT NOT NULL,
    cause TEXT,
    approvers TEXT NOT NULL,  -- Each between line breaks.
    ids TEXT NOT NULL,  -- Each after a space.
    words TEXT NOT NULL
)"""

_STEPS = {
    2: """
CREATE TABLE guardrail_schema (version INTEGER NOT NULL);
INSERT INTO guardrail_schema VALUES (2);

CREATE TABLE audit_events (
    sequence {large} NOT NULL PRIMARY KEY,
    format INTEGER NOT NULL,
    time {ordered} NOT NULL,
    call {ordered} NOT NULL,
    event TEXT NOT NULL,
    body TEXT NOT NULL,
    tool TEXT,  -- This and the next two are for filters and counts.
    run_id TEXT,
    state TEXT,  -- The action, the answer or the status.
    hash TEXT
);
CREATE INDEX ix_audit_events_time ON audit_events (time);
CREATE INDEX ix_audit_events_call ON audit_events (call);
CREATE INDEX ix_audit_events_event ON audit_events (event, sequence) WHERE event IS NOT NULL;
CREATE INDEX ix_audit_events_tool ON audit_events (tool, sequence) WHERE tool IS NOT NULL;
CREATE INDEX ix_audit_events_run_id ON audit_events (run_id, sequence) WHERE run_id IS NOT NULL;
CREATE INDEX ix_audit_events_state ON audit_events (state, sequence) WHERE state IS NOT NULL;

CREATE TABLE guardrail_requests (
    id {ordered} NOT NULL PRIMARY KEY,  -- That of its call, in the log.
    key TEXT UNIQUE,
    binding TEXT NOT NULL,
    resumable BOOLEAN NOT NULL,
    queued BOOLEAN NOT NULL,
    announced BOOLEAN NOT NULL,
    state TEXT NOT NULL,
    created {ordered} NOT NULL,
    expires {ordered} NOT NULL,
    request TEXT NOT NULL,
    answer TEXT
);
CREATE INDEX ix_guardrail_requests_open ON guardrail_requests (state, expires);

CREATE TABLE guardrail_tokens (
    name TEXT NOT NULL PRIMARY KEY,
    role TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,  -- The token itself is kept nowhere.
    created TEXT NOT NULL
);

-- Every version ever installed. Its name stands beside its bytes, so that its scope is known if they are damaged.
CREATE TABLE guardrail_packages (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    kind TEXT NOT NULL,
    anchor TEXT NOT NULL,
    digest TEXT NOT NULL,
    text TEXT NOT NULL,
    content {bytes} NOT NULL,
    PRIMARY KEY (name, version)
);

CREATE TABLE guardrail_active (
    name TEXT NOT NULL PRIMARY KEY,
    version INTEGER NOT NULL,
    kind TEXT NOT NULL,
    words INTEGER NOT NULL  -- In its describing text.
);

CREATE TABLE guardrail_changes (
    sequence {serial} NOT NULL PRIMARY KEY,
    token TEXT NOT NULL,  -- Random, so that a guard notices a store that was replaced.
    time TEXT NOT NULL,
    name TEXT NOT NULL,
    verb TEXT NOT NULL,
    version INTEGER,  -- Null when none is active.
    earlier INTEGER  -- The change that a rollback returns to.
);
CREATE INDEX ix_guardrail_changes_name ON guardrail_changes (name);

-- The inverted index of the texts of the active domain experts.
CREATE TABLE guardrail_terms (
    term TEXT NOT NULL,
    name TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (term, name)
) {clustered};
CREATE INDEX ix_guardrail_terms_name ON guardrail_terms (name)
""",
    3: """
-- One row: the last event that was written. The next follows this one, whatever has become of the log.
CREATE TABLE guardrail_head (sequence {large} NOT NULL, hash TEXT NOT NULL);
INSERT INTO guardrail_head SELECT
    coalesce((SELECT max(sequence) FROM audit_events), 0),
    coalesce((SELECT hash FROM audit_events ORDER BY sequence DESC LIMIT 1), '');

-- Identical calls with no ids share a retry key. One takes up a request only when its holder is gone.
ALTER TABLE guardrail_requests ADD COLUMN retry_key TEXT;
ALTER TABLE guardrail_requests ADD COLUMN holder TEXT;
ALTER TABLE guardrail_requests ADD COLUMN held_until {ordered};
CREATE INDEX ix_guardrail_requests_retry_key ON guardrail_requests (retry_key);

-- A copy from a decision's body, for filters. The hash covers the body's.
ALTER TABLE audit_events ADD COLUMN conversation TEXT;
CREATE INDEX ix_audit_events_conversation ON audit_events (conversation, sequence) WHERE conversation IS NOT NULL;

CREATE TABLE {calls};

CREATE TABLE guardrail_conversations (
    id TEXT NOT NULL PRIMARY KEY,  -- A digest of the host's.
    number {large} NOT NULL,  -- What the next two tables call it.
    salt TEXT NOT NULL,
    owner TEXT,  -- The first caller that used it over HTTP.
    turn INTEGER NOT NULL,
    expires {ordered} NOT NULL
);
CREATE INDEX ix_guardrail_conversations_expires ON guardrail_conversations (expires);

CREATE TABLE guardrail_words (
    conversation {large} NOT NULL,
    turn INTEGER NOT NULL,
    said TEXT NOT NULL,
    answering TEXT,
    lasting BOOLEAN NOT NULL,
    expires {ordered} NOT NULL,
    PRIMARY KEY (conversation, turn)
);
CREATE INDEX ix_guardrail_words_lasting ON guardrail_words (conversation, turn) WHERE lasting;
CREATE INDEX ix_guardrail_words_expires ON guardrail_words (expires);

CREATE TABLE guardrail_marks (
    conversation {large} NOT NULL,
    digest {large} NOT NULL,
    note TEXT NOT NULL,
    turn INTEGER NOT NULL,
    last INTEGER NOT NULL,
    times INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (conversation, digest)
) {clustered};

-- The halts in force, as JSON. Every call reads this row.
ALTER TABLE guardrail_head ADD COLUMN halts TEXT NOT NULL DEFAULT '[]';

CREATE TABLE guardrail_spends (
    budget TEXT NOT NULL,
    key TEXT NOT NULL,  -- A digest of the value of the budget's `per`.
    time {ordered} NOT NULL,
    number {large} NOT NULL,  -- Within its budget and key.
    call {ordered} NOT NULL,
    per TEXT NOT NULL,
    calls INTEGER NOT NULL,
    amount TEXT NOT NULL,
    void BOOLEAN NOT NULL DEFAULT FALSE,  -- The call did not run after all.
    calls_before {large} NOT NULL,
    amount_before TEXT NOT NULL,
    expires {ordered} NOT NULL,
    PRIMARY KEY (budget, key, time, number)
);
CREATE INDEX ix_guardrail_spends_call ON guardrail_spends (call);
CREATE INDEX ix_guardrail_spends_expires ON guardrail_spends (expires);

-- The answers so far and any edit, as a `Review`. And whether the call has waited for them, so that it can be missed.
ALTER TABLE guardrail_requests ADD COLUMN review TEXT;
ALTER TABLE guardrail_requests ADD COLUMN awaited BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE guardrail_tokens ADD COLUMN member_of TEXT NOT NULL DEFAULT '';
ALTER TABLE guardrail_tokens ADD COLUMN owner TEXT;  -- The person that it acts for.

CREATE TABLE guardrail_grants (
    id {ordered} NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,  -- A digest of all that a call must share with the one that was answered.
    created {ordered} NOT NULL,
    expires {ordered},
    uses {large} NOT NULL,
    used TEXT,
    body TEXT NOT NULL
);
CREATE INDEX ix_guardrail_grants_key ON guardrail_grants (key);
CREATE INDEX ix_guardrail_grants_expires ON guardrail_grants (expires);

CREATE TABLE guardrail_deliveries (
    request {ordered} NOT NULL,
    receiver TEXT NOT NULL,
    kind TEXT NOT NULL,
    details TEXT NOT NULL,
    tries INTEGER NOT NULL,
    due {ordered} NOT NULL,
    until {ordered} NOT NULL,
    PRIMARY KEY (request, receiver, kind)
);
CREATE INDEX ix_guardrail_deliveries_due ON guardrail_deliveries (receiver, due);
CREATE INDEX ix_guardrail_deliveries_until ON guardrail_deliveries (until);

-- Whether a request may still hold the uncut call.
ALTER TABLE guardrail_requests ADD COLUMN whole BOOLEAN NOT NULL DEFAULT TRUE;
CREATE INDEX ix_guardrail_requests_whole ON guardrail_requests (expires) WHERE whole
""",
}
VERSION = max(_STEPS)


def upgrade(version: int, *, postgres: bool) -> Iterator[str]:
    """The statements that bring a store up from that version, which is 0 for an empty database."""
    for step, script in _STEPS.items():
        if step > version:
            yield from _written(script, postgres=postgres).split(";")
            yield f"UPDATE guardrail_schema SET version = {step}"


def temporary_index(*, postgres: bool) -> str:
    """Within its transaction, it hides the table of the same name."""
    return _written("CREATE TEMPORARY TABLE {calls}", postgres=postgres)


def _written(script: str, *, postgres: bool) -> str:
    types = _POSTGRES if postgres else _SQLITE
    return script.format(**types, calls=_CALLS.format_map(types))
