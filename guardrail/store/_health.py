"""Whether a call could be recorded, found out without creating, upgrading or writing anything."""

import os

from .._types import StoreError
from ._log import KEY_VARIABLE, WHAT, Log, key_name

_MAY_WRITE = """SELECT NOT pg_is_in_recovery() AND current_setting('default_transaction_read_only') = 'off'
AND has_table_privilege('audit_events', 'INSERT')"""


def check_writable(log: Log) -> bool:
    """Raises `StoreError` with the cause if not. Returns whether the store exists yet."""
    location = log.database.location
    if path := location.path:
        folder = next(parent for parent in path.parents if os.path.lexists(parent))
        if os.path.isdir(path) or not os.path.isdir(folder):  # noqa: PTH112 - Path's raises where it may not look
            raise StoreError(f"{location.name}: no file can have this path. Choose another store.")
        for place in (folder, path):
            if os.path.lexists(place) and not os.access(place, os.W_OK):
                raise StoreError(f"{location.name}: you may not write to {place}. Change that, or the store.")
    with log.database.reading(WHAT) as transaction:
        if not transaction:
            return False
        if transaction.postgres and not transaction.value(_MAY_WRITE):
            raise StoreError(f"{location.name}: this role may not write the log here. Use another role or server.")
        if not (head := transaction.row("SELECT hash FROM guardrail_head")):
            raise StoreError(f"{location.name}: the log's head was deleted. Restore it from a backup.")
        if key_name(head["hash"]) and not log.key:
            raise StoreError(f"{location.name}: the log has a key. Set {KEY_VARIABLE}.")
    return True
