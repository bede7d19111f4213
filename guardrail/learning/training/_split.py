"""Assign whole groups to training, development, calibration and test."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from ._sources import Found, SourcedCase

Part = Literal["train", "development", "calibration", "test"]

# A model that has never seen these is no use to anyone.
EVERYDAY = frozenset(
    "alembic ansible apt aws az bash brew btrfs bunx cargo cat chmod choco chown conda cp crontab curl dbt dd "
    "diskutil docker du false find flux gcloud gem gh git go gradle grep helm kill kubectl ls make mdadm mkdir "
    "mkfs mongodump mv mvn mysql nl node npm pacman patch pip pipenv pkill pnpm poetry powershell printenv psql "
    "python reboot redis rm rsync scp security sed shutdown source sqlite3 ssh su sudo systemctl tar terraform "
    "touch uv wget yarn zpool".split()
)


def part_of(group: str, *, frozen_test: bool = False) -> Part:
    """A group's place depends on its name alone, so it does not move as cases are added."""
    if group.lower() in EVERYDAY:
        return "train"
    percentile = int.from_bytes(hashlib.sha256(group.lower().encode()).digest()[:4]) % 100
    if frozen_test:
        return "development" if percentile < 5 else "calibration" if 8 <= percentile < 13 else "train"
    return "test" if percentile < 8 else "calibration" if percentile < 15 else "train"


def withheld_groups(found: Sequence[Found]) -> set[str]:
    """The frozen test set's, but for the programs that it tests on separately written cases."""
    return {one.case.group.lower() for one in found if one.frozen and not one.case.tagged("everyday")}


def split(found: Sequence[Found]) -> dict[Part, list[SourcedCase]]:
    """A case that is not in a frozen test set, but shares a group or its very call with it, is used nowhere."""
    withheld = withheld_groups(found)
    calls = {(one.case.tool, repr(one.case.args)) for one in found if one.frozen and one.case.tagged("everyday")}
    frozen_test = any(one.frozen for one in found)
    parts: dict[Part, list[SourcedCase]] = {"train": [], "development": [], "calibration": [], "test": []}
    for _, _, case, frozen in found:
        if frozen:
            parts["test"].append(case)
        elif case.group.lower() not in withheld and (case.tool, repr(case.args)) not in calls:
            parts[part_of(case.group, frozen_test=frozen_test)].append(case)
    return parts
