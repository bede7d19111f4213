"""Assign groups to training, tuning and test. A group's place depends on its name alone, so it never moves."""

import hashlib
from typing import Literal

Part = Literal["train", "calibration", "test"]

# A model that has never seen these is no use to anyone.
_ALWAYS_TRAINED = frozenset(
    "apt aws az brew cargo cat chmod chown cp crontab curl dd docker find gcloud gem gh git go gradle grep helm kill "
    "kubectl ls make mkfs mv mvn mysql node npm pip pkill pnpm poetry psql python reboot redis rm rsync scp sed "
    "shutdown ssh su sudo systemctl tar terraform uv wget yarn".split()
)


def part_of(group: str) -> Part:
    if group.lower() in _ALWAYS_TRAINED:
        return "train"
    percentile = int.from_bytes(hashlib.sha256(group.lower().encode()).digest()[:4]) % 100
    return "test" if percentile < 8 else "calibration" if percentile < 15 else "train"
