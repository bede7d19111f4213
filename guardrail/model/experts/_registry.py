"""The store's packages, opened: find them by name, install them, remove them and roll them back."""

from collections.abc import Iterable

from ..._display import suggestion
from ..._types import InputError
from ...store import Packages, PackageVersion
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

    def roll_back(self, name: str) -> int | None:
        return self._packages.roll_back(name, terms_of)


def _row(package: Package) -> PackageVersion:
    about = package.about
    return PackageVersion(
        about.name, about.version, about.kind, about.anchor, package.digest, about.text, package.content
    )


def _renumbered(row: PackageVersion, version: int) -> PackageVersion:
    return _row(Package.open(row.content, row.name).derive(version))
