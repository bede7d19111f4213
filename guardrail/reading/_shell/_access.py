"""Which paths a program reads, writes or deletes."""

import re

from ..._types import Access
from ._data import SCRIPTED, SEARCHERS
from ._values import Command, Word, names, parse_options

_DELETES = names("rm rmdir unlink shred srm trash trash-put rimraf")
_WRITES = names("touch mkdir tee truncate wipefs blkdiscard mkswap mke2fs")
_SETS_ATTRIBUTES = names("chmod chown chgrp chattr")
_COPIES = names("cp mv install ln rsync scp")
READS = (
    names("cat tac head tail less more bat nl od xxd hexdump strings base64 cut sort uniq diff tar zip gzip zcat paste")
    | SEARCHERS
    | SCRIPTED
)
_SEES_ONLY_NAMES = names("ls ll tree stat du df file wc test [ which realpath dirname basename readlink pwd")
_VALUED = {
    "truncate": names("-s --size -r"),
    "mkdir": names("-m"),
    "shred": names("-n -s"),
    "install": names("-m -o -g -t"),
    "scp": names("-i -P -o -F -J"),
    "rsync": names("-e --exclude --include"),
    "cp": names("-t --target-directory"),
    "mv": names("-t --target-directory"),
}
_FIND_NEUTRAL = names("-delete -type -mindepth -depth -xdev -print")
REMOTE_PATH = re.compile(r"(?:[\w.-]+@)?([\w.-]{2,}):")
_PATH_LIKE = re.compile(r"[./~]")


def accesses(command: Command, operands: list[Word]) -> list[tuple[Word, Access]]:
    program = command.program
    options = parse_options(command.words, _VALUED.get(program, ()))
    if program in _VALUED:
        operands = [command.words[index] for index in options.operands]
    if program in _SEES_ONLY_NAMES:
        return []
    if program in _DELETES:
        return [(word, "delete") for word in operands]
    if program in _WRITES or program.startswith("mkfs"):
        return [(word, "write") for word in operands]
    if program in _SETS_ATTRIBUTES:
        return [(word, "write") for word in operands[1:] or operands]
    if program in _COPIES and operands:
        targets = options.values("-t", "--target-directory") if program not in ("rsync", "scp") else []
        sources, targets = (operands, targets) if targets else (operands[:-1], operands[-1:])
        taken: Access = "delete" if program == "mv" else "mention" if program == "ln" else "read"
        found: list[tuple[Word, Access]] = [(word, taken) for word in sources]
        found += [(word, "delete" if options.has("--delete") else "write") for word in targets]
        return [(word, access) for word, access in found if not REMOTE_PATH.match(word.text)]
    if program == "dd":
        sides: dict[str, Access] = {"if=": "read", "of=": "write"}
        return [
            (word._replace(text=word.text[3:]), sides[word.text[:3]]) for word in operands if word.text[:3] in sides
        ]
    if program == "find":
        return _find(command)
    if program in READS:
        in_place = program in SCRIPTED and options.has("-i", "--in-place")
        return [(word, "write" if in_place else "read") for word in operands]
    values = [word._replace(text=word.text.rpartition("=")[2].lstrip("@")) for word in command.words[1:]]
    return [(word, "mention") for word in values if _PATH_LIKE.search(word.text) and not re.search(r"\s|:/", word.text)]


def _find(command: Command) -> list[tuple[Word, Access]]:
    if "-delete" not in command.args:
        return []
    roots = []
    for word in command.words[1:]:
        if word.text.startswith(("-", "(", "!")) and word.text not in ("-L", "-H", "-P"):
            break
        roots += [] if word.text.startswith("-") else [word]
    # A filter spares part of the tree, so only an unfiltered search deletes the root whole.
    narrowed = any(arg.startswith("-") and arg not in _FIND_NEUTRAL for arg in command.args[len(roots) :])
    return [(word._replace(text=word.text + "/{}") if narrowed else word, "delete") for word in roots or [Word(".")]]
