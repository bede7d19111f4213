"""The store's parts, over one database."""

import os
from pathlib import Path
from typing import Self

from ._budgets import Budgets
from ._conversations import Conversations
from ._database import Clock, Database
from ._deliveries import Deliveries
from ._digest_key import DigestKey
from ._grants import Grants
from ._halts import Halts
from ._location import guardrail_home, locate
from ._log import Log, load_key
from ._packages import Packages
from ._requests import Requests
from ._tokens import TokenDigests


class Store:
    """Making one opens nothing, and reading creates nothing. Threads may share it, and it survives a fork.

    where: a path, or an `sqlite:///` or `postgresql://` URL. By default, $GUARDRAIL_STORE or a file in the user's data.
    audit_key: signs the log. By default, $GUARDRAIL_AUDIT_KEY.
    clock: stands in for the real time.
    """

    def __init__(
        self, where: str | os.PathLike[str] | None = None, audit_key: str | None = None, *, clock: Clock | None = None
    ) -> None:
        self.location, key = locate(where), load_key(audit_key)
        self.database = Database(self.location, clock)
        self.log = Log(self.database, key)
        self.requests = Requests(self.log)
        self.halts = Halts(self.log)
        self.grants = Grants(self.log)
        self.budgets = Budgets(self.database)
        self.deliveries = Deliveries(self.database)
        self.packages = Packages(self.database)
        self.tokens = TokenDigests(self.database)
        self.digest_key = DigestKey(Path(f"{self.location.path or guardrail_home() / 'digests'}.key"), key)
        # Replicas on other machines share an audit key, but no file.
        self.conversations = Conversations(self.database, self.digest_key if key or self.location.path else None)

    def close(self) -> None:
        """Release the connections. A later use opens them again."""
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
