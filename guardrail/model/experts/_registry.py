"""The store's packages, opened: find them by name, install them, remove them and roll them back."""

import hashlib
import re
from collections.abc import Iterable

from ..._display import suggestion
from ..._types import InputError
from ...store import Packages, PackageVersion, Transaction
from .._bank import CardExpert, index_of, program_name
from .._cards import Card
from .._search import terms_of
from ._package import Package, open_stored


class Registry:
    def __init__(self, packages: Packages) -> None:
        self._packages = packages
        self.active, self.history = packages.contents, packages.history
        self.version_of, self.remove = packages.version_of, packages.remove

    def resolve(self, typed: str) -> str:
        """A whole name, or what follows its colon if only one has that."""
        names = self._packages.names()
        found = [name for name in names if name.lower() == typed.lower()]
        found = found or [name for name in names if name.partition(":")[2].lower() == typed.lower()]
        if len(found) == 1:
            return found[0]
        hint = suggestion(typed, found or names[:50]) if names else "None was ever installed in this store."
        raise InputError(f'"{typed}": {"several experts have that name" if found else "no such expert"}. {hint}')

    def stored(self, name: str, version: int) -> tuple[Package, bytes]:
        if not (row := self._packages.get(name, version)):
            raise InputError(f"{name}: there is no version {version}.")
        return open_stored(row.content, name, version, row.digest), row.content

    def install(self, packages: Iterable[Package], *, over: dict[str, int | None] | None = None) -> list[Package]:
        """As `Packages.install`. Return them with the versions that they got."""
        given = list(packages)
        versions = self._packages.install(map(_row, given), terms_of, _renumbered, over)
        return [one if one.about.version == n else one.derive(n) for one, n in zip(given, versions, strict=True)]

    def marks_of_knowing(self, programs: Iterable[str]) -> list[Package]:
        """A card with no operations for each of these programs that no installed card speaks of."""
        cards = {
            row["name"]: about.card
            for row in (self._packages.active() if self._packages.names() else ())
            if row["kind"] == "card"
            and isinstance(about := self.stored(row["name"], row["version"])[0].about, CardExpert)
        }
        spoken_of, packages = index_of(cards)["programs"], []
        for name in dict.fromkeys(map(program_name, programs)):
            if name.strip() and name not in spoken_of:
                key = "card:" + re.sub(r"[^\w.+-]", "-", name)[:100]
                if key != f"card:{name}" or key in cards:  # A suite or a command group may be called so.
                    key += f"+{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
                card = Card(kind="program", name=name, about="Known, with no card: the model judges it.", lines=())
                packages.append(Package(CardExpert(name=key, anchor="", text=card.about, card=card), {}))
        return packages

    def install_absent(self, packages: Iterable[Package], within: Transaction | None = None) -> list[str]:
        """As `Packages.install_absent`."""
        return self._packages.install_absent([*map(_row, packages)], _renumbered, within)

    def roll_back(self, name: str) -> int | None:
        return self._packages.roll_back(name, terms_of)


def _row(package: Package) -> PackageVersion:
    about = package.about
    return PackageVersion(
        about.name, about.version, about.kind, about.anchor, package.digest, about.text, package.content
    )


def _renumbered(row: PackageVersion, version: int) -> PackageVersion:
    return _row(Package.open(row.content, row.name).derive(version))
