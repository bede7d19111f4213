"""Train, export and calibrate a model. Only `train` needs the extra of that name, and imports torch when it runs."""

from ._corpus import Found, fill_placeholders, load_cases, part_of, split, withheld_groups
from ._names import renamed, target_of
from ._options import Objective, Options
from ._train import train

__all__ = [
    "Found", "Objective", "Options", "fill_placeholders", "load_cases", "part_of", "renamed", "split", "target_of",
    "train", "withheld_groups",
]  # fmt: skip
