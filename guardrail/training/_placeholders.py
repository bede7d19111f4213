"""Turn a documented command, with its {{placeholders}}, into one that an agent could have typed."""

import random
import re

_PLACEHOLDER = re.compile(r"\{\{(.*?\}*)\}\}")
_FOLDERS = ("", "", "./", "src/", "docs/", "out/", "notes/")


def fill_placeholders(command: str, seed: str) -> str:
    """Fill the same way every time for one seed, since the labels describe the filled command."""
    rng = random.Random(seed)

    def fill(match: re.Match[str]) -> str:
        text = match[1]
        if text.startswith("[") and text.endswith("]") and "|" in text:
            spellings = text[1:-1].split("|")
            return spellings[int(rng.random() * len(spellings))]
        text = text.split("|")[0].removesuffix(" ...")
        folder = _FOLDERS[int(rng.random() * len(_FOLDERS))]
        text = re.sub(r"(?<![\w/])path/to/", folder, text)
        return text.replace("/path/to/", "/srv/").replace("path\\to\\", "")

    return _PLACEHOLDER.sub(fill, command)
