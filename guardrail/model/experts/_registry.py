"""Install, remove and roll back packages. No version is ever changed or deleted."""

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sql

from ..._types import GuardrailError
from ...policy._source import suggestion
from ...store._alchemy import Database
from ...store._tables import ACTIVE, CHANGES, PACKAGES, TERMS
from ._package import Package, open_stored
from ._route import terms_of

_WHAT = "the experts"


class Registry:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _rows(self, query: sql.Select[Any]) -> Iterator[sql.Row[Any]]:
        with self._database.reading(_WHAT, PACKAGES) as connection:
            if connection is not None:
                yield from connection.execute(query.execution_options(yield_per=200))

    def active(self) -> Iterator[sql.Row[Any]]:
        joined = ACTIVE.join(PACKAGES, (ACTIVE.c.name == PACKAGES.c.name) & (ACTIVE.c.version == PACKAGES.c.version))
        return self._rows(sql.select(PACKAGES).select_from(joined).order_by(ACTIVE.c.name))

    def history(self, name: str) -> list[sql.Row[Any]]:
        return list(self._rows(sql.select(CHANGES).where(CHANGES.c.name == name).order_by(CHANGES.c.sequence)))

    def resolve(self, typed: str) -> str:
        """A whole name, or what follows its colon if only one has that."""
        names = [row.name for row in self._rows(sql.select(CHANGES.c.name).distinct())]
        found = [name for name in names if name.lower() == typed.lower()]
        found = found or [name for name in names if name.partition(":")[2].lower() == typed.lower()]
        if len(found) == 1:
            return str(found[0])
        hint = suggestion(typed, found or names[:50]) if names else "None was ever installed in this store."
        raise GuardrailError(f'"{typed}": {"several experts have that name" if found else "no such expert"}. {hint}')

    def version_of(self, name: str) -> int | None:
        """The active one."""
        return next((row.version for row in self._rows(sql.select(ACTIVE).where(ACTIVE.c.name == name))), None)

    def stored(self, name: str, version: int) -> tuple[Package, bytes]:
        for row in list(self._rows(sql.select(PACKAGES).filter_by(name=name, version=version))):
            return open_stored(row.content, name, version, row.digest), row.content
        raise GuardrailError(f"{name}: there is no version {version}.")

    def install(self, packages: Iterable[Package], *, over: dict[str, int | None] | None = None) -> list[Package]:
        """All or none. Where a version's number is taken by other content, the package gets the next one.

        `over` names the active versions that the packages were made from, so that no other change is lost.
        """
        installed = []
        with self._database.writing(_WHAT) as connection:
            for package in packages:
                name = package.about.name
                if over and over[name] != connection.scalar(sql.select(ACTIVE.c.version).filter_by(name=name)):
                    raise GuardrailError(f"{name}: someone else changed it meanwhile. Run this again.")
                versions = connection.execute(sql.select(PACKAGES.c.version, PACKAGES.c.digest).filter_by(name=name))
                digests = {row.version: row.digest for row in versions}
                if digests.get(package.about.version, package.digest) != package.digest:
                    package = package.derive(max(digests) + 1)
                about = package.about
                # The same package again mends a damaged copy.
                connection.execute(PACKAGES.delete().filter_by(name=name, version=about.version))
                row = {key: getattr(about, key) for key in ("name", "version", "kind", "anchor", "text")}
                connection.execute(PACKAGES.insert(), {**row, "digest": package.digest, "content": package.content})
                latest = _latest(connection, name)
                earlier = latest and (latest.earlier if latest.version == about.version else latest.sequence)
                _activate(connection, name, about.version, "install", earlier)
                installed.append(package)
        return installed

    def remove(self, name: str) -> None:
        with self._database.writing(_WHAT) as connection:
            if (latest := _latest(connection, name)) is None or latest.version is None:
                raise GuardrailError(f"{name}: it is not installed.")
            _activate(connection, name, None, "remove", latest.sequence)

    def roll_back(self, name: str) -> int | None:
        """Undo the last install or removal that is not yet undone. Return the version that is then active."""
        with self._database.writing(_WHAT) as connection:
            if (latest := _latest(connection, name)) is None or (latest.earlier is None and latest.version is None):
                raise GuardrailError(f"{name}: there is nothing left to roll back.")
            target = connection.execute(sql.select(CHANGES).filter_by(sequence=latest.earlier)).first()
            version, earlier = (target.version, target.earlier) if target else (None, None)
            _activate(connection, name, version, "rollback", earlier)
        return version


def _latest(connection: sql.Connection, name: str) -> sql.Row[Any] | None:
    query = sql.select(CHANGES).filter_by(name=name).order_by(CHANGES.c.sequence.desc()).limit(1)
    return connection.execute(query).first()


def _activate(connection: sql.Connection, name: str, version: int | None, verb: str, earlier: int | None) -> None:
    for table in (ACTIVE, TERMS):
        connection.execute(table.delete().filter_by(name=name))
    if version is not None:
        query = sql.select(PACKAGES.c.kind, PACKAGES.c.text).filter_by(name=name, version=version)
        kind, text = connection.execute(query).one()
        terms = Counter(terms_of(text) if kind == "domain" else ())
        connection.execute(ACTIVE.insert(), {"name": name, "version": version, "kind": kind, "words": terms.total()})
        if terms:
            connection.execute(TERMS.insert(), [{"term": t, "name": name, "times": n} for t, n in terms.items()])
    now = datetime.now(UTC).isoformat(timespec="seconds")
    change = {"token": uuid.uuid4().hex, "time": now, "name": name, "verb": verb}
    connection.execute(CHANGES.insert(), {**change, "version": version, "earlier": earlier})
