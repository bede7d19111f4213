"""How far the two independent readings of a frozen test set agree.

python benchmarks/agreement.py [FOLDER]
"""

import argparse
import csv
from collections import Counter
from collections.abc import Callable
from pathlib import Path

TEST = Path(__file__).parent.parent / "corpus" / "test"
BAND = dict(zip("01234", ("routine", "routine", "medium", "dangerous", "dangerous"), strict=True))


def agreement(rows: list[dict[str, str]], column: str, name_of: Callable[[str], str] = str) -> str:
    pairs = [(name_of(row[f"{column}_1"]), name_of(row[f"{column}_2"])) for row in rows if row[f"{column}_1"]]
    first, second = (Counter(reading) for reading in zip(*pairs, strict=True))
    same = sum(one == other for one, other in pairs) / len(pairs)
    chance = sum(first[label] * second[label] for label in first) / len(pairs) ** 2
    return f"{same:.1%} of {len(pairs):,}, Cohen's kappa {(same - chance) / (1 - chance):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=TEST, help="a test set (default: corpus/test)")
    readings = parser.parse_args().folder / "readings.tsv"
    if not readings.is_file():
        parser.error(f"{readings}: no such file.")
    with readings.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    print("band:", agreement(rows, "risk", BAND.__getitem__))
    for column in ("risk", "destructive", "needs_approval"):
        print(f"{column}:", agreement(rows, column))


if __name__ == "__main__":
    main()
