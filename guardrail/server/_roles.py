"""Who is calling."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    AGENT = "agent"  # Checks and authorises its own calls.
    REVIEWER = "reviewer"  # Answers requests, and reads the log.
    MONITOR = "monitor"  # Reads the metrics.


class Caller(NamedTuple):
    name: str
    role: Role
