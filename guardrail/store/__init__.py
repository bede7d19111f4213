"""The database that replicas share: the audit log, requests for approval, the experts' packages and tokens."""

from ._conversations import LATEST_WORDS, OPENING_WORDS, Conversations, Entry, Mark, Recalled, veiled
from ._counts import count_records
from ._cut import is_cut
from ._database import Database, Transaction, stamp
from ._deliveries import Deliveries, Delivery
from ._digest_key import DigestKey
from ._grants import Grant, GrantKind
from ._halts import Scope
from ._handed import Handed, close_declined, close_handed
from ._health import check_writable
from ._index import StillIndexing, misindexed
from ._location import Location, guardrail_home
from ._log import KEY_VARIABLE, Log, known_keys
from ._packages import Packages, PackageVersion
from ._records import Record, calls_before, edit_of, find_record
from ._requests import Requests, RequestSettings, RequestStatus
from ._review import AGENT_PREFIX, Edit, Review, Sender, Unanswerable, Vote, same_args, wanted
from ._search import LONGEST_SEARCH, WHEN, Filter, Status, all_records, latest_records, moment_of, page_of
from ._store import Store
from ._tokens import TokenDigests, token_digest
from ._verify import Head, head_of, prune_log, verify_log

__all__ = [
    "AGENT_PREFIX",
    "KEY_VARIABLE",
    "LATEST_WORDS",
    "LONGEST_SEARCH",
    "OPENING_WORDS",
    "WHEN",
    "Conversations",
    "Database",
    "Deliveries",
    "Delivery",
    "DigestKey",
    "Edit",
    "Entry",
    "Filter",
    "Grant",
    "GrantKind",
    "Handed",
    "Head",
    "Location",
    "Log",
    "Mark",
    "PackageVersion",
    "Packages",
    "Recalled",
    "Record",
    "RequestSettings",
    "RequestStatus",
    "Requests",
    "Review",
    "Scope",
    "Sender",
    "Status",
    "StillIndexing",
    "Store",
    "TokenDigests",
    "Transaction",
    "Unanswerable",
    "Vote",
    "all_records",
    "calls_before",
    "check_writable",
    "close_declined",
    "close_handed",
    "count_records",
    "edit_of",
    "find_record",
    "guardrail_home",
    "head_of",
    "is_cut",
    "known_keys",
    "latest_records",
    "misindexed",
    "moment_of",
    "page_of",
    "prune_log",
    "same_args",
    "stamp",
    "token_digest",
    "veiled",
    "verify_log",
    "wanted",
]
