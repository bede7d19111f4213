"""The database that replicas share: the audit log, requests for approval, the experts' packages and tokens."""

from ._database import Database, stamp
from ._digest_key import DigestKey
from ._location import Location, guardrail_home
from ._log import KEY_VARIABLE, Log, known_keys
from ._packages import Packages, PackageVersion
from ._requests import Requests, RequestSettings, RequestStatus, Unanswerable
from ._store import Store
from ._tokens import TokenDigests

__all__ = [
    "KEY_VARIABLE",
    "Database",
    "DigestKey",
    "Location",
    "Log",
    "PackageVersion",
    "Packages",
    "RequestSettings",
    "RequestStatus",
    "Requests",
    "Store",
    "TokenDigests",
    "Unanswerable",
    "guardrail_home",
    "known_keys",
    "stamp",
]
