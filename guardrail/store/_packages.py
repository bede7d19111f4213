"""The experts' packages, as bytes, with their history and search index. No version is ever changed or deleted."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .._types import InputError, StoreError
from ._database import Database, NoStore, Row, Transaction

_WHAT = "the experts"
_PAGE = 200
_REVISION = """SELECT version, (SELECT token FROM guardrail_changes ORDER BY sequence DESC LIMIT 1) AS token
FROM guardrail_schema"""
_LATEST = "SELECT * FROM guardrail_changes WHERE name = :name ORDER BY sequence DESC LIMIT 1"
_VERSION = "SELECT * FROM guardrail_packages WHERE name = :name AND version = :version"
_ACTIVE_VERSION = "SELECT version FROM guardrail_active WHERE name = :name"

TermsOf = Callable[[str], Iterable[str]]  # Splits a describing text into the terms that it is found by.


class PackageVersion(NamedTuple):
    name: str
    version: int
    kind: str
    anchor: str
    digest: str
    text: str
    content: bytes


Renumbered = Callable[[PackageVersion, int], PackageVersion]


class Change(NamedTuple):
    time: str
    verb: str  # "install", "remove" or "rollback".
    version: int | None  # What it left active.


class Packages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen: tuple[str | None, frozenset[str]] = None, frozenset()  # The last revision, and its active names.

    def revision(self) -> str | None:
        """It changes whenever the packages do. None if the store never had any.

        A store that has lost packages which were seen in it raises `StoreError`, until they are installed again.
        """
        try:
            rows = self._database.query(_WHAT, _REVISION)
        except NoStore:
            rows = []
        for row in rows:
            self._database.check_version(row["version"])
        token: str | None = rows[0]["token"] if rows else None
        seen, names = self._seen
        if token != seen:
            # A package that was removed on purpose keeps its history.
            if lost := sorted(names.difference(self.names() if token else ())):
                raise StoreError(
                    f"{self._database.location.name}: the store was deleted, emptied or replaced, and has lost"
                    f" {lost[0]}{f' and {len(lost) - 1} more' if lost[1:] else ''}."
                    " Restore it or install them again. A restarted guard goes on without them."
                )
            self._seen = token, frozenset(row["name"] for row in (self.active() if token else ()))
        return token

    def active(self) -> list[Row]:
        """The name, version and kind of each package in use, and the number of `words` in its text."""
        return self._database.query(_WHAT, "SELECT name, version, kind, words FROM guardrail_active")

    def postings(self, term: str) -> list[tuple[str, int]]:
        """Each active domain expert whose text has the term, and how often."""
        rows = self._database.query(_WHAT, "SELECT name, times FROM guardrail_terms WHERE term = :term", term=term)
        return [(row["name"], row["times"]) for row in rows]

    def get(self, name: str, version: int) -> PackageVersion | None:
        return next((PackageVersion(**row) for row in self._rows(_VERSION, name=name, version=version)), None)

    def names(self) -> list[str]:
        """Of all that were ever installed."""
        return [row["name"] for row in self._rows("SELECT DISTINCT name FROM guardrail_changes")]

    def version_of(self, name: str) -> int | None:
        """The active one."""
        return next((row["version"] for row in self._rows(_ACTIVE_VERSION, name=name)), None)

    def history(self, name: str) -> list[Change]:
        changes = "SELECT time, verb, version FROM guardrail_changes WHERE name = :name ORDER BY sequence"
        return [Change(**row) for row in self._rows(changes, name=name)]

    def contents(self) -> Iterator[PackageVersion]:
        """The active packages by name, a page in memory at a time."""
        following = f"""SELECT guardrail_packages.* FROM guardrail_active JOIN guardrail_packages USING (name, version)
        WHERE name > :after ORDER BY name LIMIT {_PAGE}"""
        after = ""
        while page := self._rows(following, after=after):
            yield from (PackageVersion(**row) for row in page)
            after = page[-1]["name"]

    def _rows(self, statement: str, **parameters: object) -> list[Row]:
        try:
            self._database.check_version(self._database.query(_WHAT, _REVISION)[0]["version"])
            return self._database.query(_WHAT, statement, **parameters)
        except NoStore:
            return []

    def install(
        self,
        packages: Iterable[PackageVersion],
        terms_of: TermsOf,
        renumbered: Renumbered,
        over: Mapping[str, int | None] | None = None,
    ) -> list[int]:
        """All or none. Return their versions: where a number is taken by other content, the package gets the next.

        `over` names the active versions that the packages were made from, so that no other change is lost.
        """
        installed = []
        with self._database.writing(_WHAT) as transaction:
            for package in packages:
                if over and over[package.name] != transaction.value(_ACTIVE_VERSION, name=package.name):
                    raise StoreError(f"{package.name}: someone else changed it meanwhile. Run this again.")
                installed.append(_install(transaction, package, terms_of, renumbered))
        return installed

    def install_absent(
        self, packages: Sequence[PackageVersion], renumbered: Renumbered, within: Transaction | None = None
    ) -> list[str]:
        """Only those whose names are free, so that nothing is replaced. Return those names."""
        installed = []
        with contextlib.nullcontext(within) if within else self._database.writing(_WHAT) as transaction:
            for package in packages:
                if transaction.value(_ACTIVE_VERSION, name=package.name) is None:
                    _install(transaction, package, str.split, renumbered)
                    installed.append(package.name)
        return installed

    def remove(self, name: str) -> None:
        with self._database.writing(_WHAT) as transaction:
            if not (latest := transaction.row(_LATEST, name=name)) or latest["version"] is None:
                raise InputError(f"{name}: it is not installed.")
            _activate(transaction, name, None, "remove", latest["sequence"], str.split)

    def roll_back(self, name: str, terms_of: TermsOf) -> int | None:
        """Undo the last install or removal that is not yet undone. Return the version that is then active."""
        with self._database.writing(_WHAT) as transaction:
            latest = transaction.row(_LATEST, name=name)
            if not latest or (latest["earlier"] is None and latest["version"] is None):
                raise InputError(f"{name}: there is nothing left to roll back.")
            target = transaction.row("SELECT * FROM guardrail_changes WHERE sequence = :at", at=latest["earlier"]) or {}
            _activate(transaction, name, target.get("version"), "rollback", target.get("earlier"), terms_of)
        return target.get("version")


def _install(transaction: Transaction, package: PackageVersion, terms_of: TermsOf, renumbered: Renumbered) -> int:
    name = package.name
    rows = transaction.rows("SELECT version, digest FROM guardrail_packages WHERE name = :name", name=name)
    digests = {row["version"]: row["digest"] for row in rows}
    if digests.get(package.version, package.digest) != package.digest:
        package = renumbered(package, max(digests) + 1)
    # The same package again mends a damaged copy.
    transaction.run(_VERSION.replace("SELECT *", "DELETE"), name=name, version=package.version)
    transaction.insert("guardrail_packages", package._asdict())
    earlier = None
    if latest := transaction.row(_LATEST, name=name):
        earlier = latest["earlier" if latest["version"] == package.version else "sequence"]
    _activate(transaction, name, package.version, "install", earlier, terms_of)
    return package.version


def _activate(
    transaction: Transaction, name: str, version: int | None, verb: str, earlier: int | None, terms_of: TermsOf
) -> None:
    for table in ("guardrail_active", "guardrail_terms"):
        transaction.run(f"DELETE FROM {table} WHERE name = :name", name=name)
    if package := transaction.row(_VERSION.replace("*", "kind, text"), name=name, version=version):
        terms = Counter(terms_of(package["text"]) if package["kind"] == "domain" else ())
        active = {"name": name, "version": version, "kind": package["kind"], "words": terms.total()}
        transaction.insert("guardrail_active", active)
        transaction.insert("guardrail_terms", *({"term": t, "name": name, "times": n} for t, n in terms.items()))
    change = {"token": os.urandom(16).hex(), "time": transaction.now.isoformat(timespec="seconds"), "verb": verb}
    transaction.insert("guardrail_changes", {**change, "name": name, "version": version, "earlier": earlier})
