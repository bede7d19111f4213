"""Which of a program's arguments are only data: a message, a pattern, a filter."""

import re

from ..._types import DATA
from .._secrets import may_name_a_secret
from ._values import Command, Word, names, parse_options

PRINTS_ITS_ARGUMENTS = names("echo printf")
SEARCHERS = names("grep egrep fgrep zgrep rg ag ack")
SCRIPTED = names("sed gsed awk gawk jq yq")

_SEARCH_VALUED = names(
    "-e --regexp -f --file -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir --max-count --context"
)
_SCRIPT_VALUED = names("-e --expression -f --file -F -v")
_MESSAGE_FLAGS = names(
    "-m --message --body --title --description --comment --notes --subject --text --summary --grep --reason"
)
_MESSAGE_FLAGS_OF = {
    "git": _MESSAGE_FLAGS | {"-S", "-G"},
    "gh": _MESSAGE_FLAGS | {"-b", "-t", "-n", "-c", "-q", "--jq"},
}
# The ways in which sed and awk run a command or write a file of their own.
_SED_ACTS = re.compile(r"(?:^|[;{\n/\d$])\s*[gip]*(?:e(?:\s|;|$)|w\s)")
_AWK_ACTS = re.compile(r"system\s*\(|\|\s*(?:\"|getline)|>\s*\"")
_VARIABLE = re.compile(r"\$\{?([A-Za-z_]\w*+)(?!:?\+)")


def secret_variables(word: Word) -> list[str]:
    return [] if word.known else [f"${name}" for name in _VARIABLE.findall(word.text) if may_name_a_secret(name)]


def without_data(command: Command) -> tuple[list[Word], list[Word]]:
    """Return the command's words with their data replaced, and the operands that are left."""
    program, words = command.program, command.words
    if program in PRINTS_ITS_ARGUMENTS:
        shown = [Word(name, known=False) for word in words[1:] for name in secret_variables(word)]
        return [words[0], Word(DATA), *shown], []
    if program in SEARCHERS or program in SCRIPTED:
        options = parse_options(words, _SEARCH_VALUED if program in SEARCHERS else _SCRIPT_VALUED)
        given = ("-e", "--regexp", "--expression") if program not in ("jq", "yq") else ()
        places = [index for name, _, index in options.flags if name in given]
        operands = [index for index in options.operands if words[index].text]  # `sed -i ''`
        if not places and operands and not options.has("-f", "--file", "--files"):
            places = [operands.pop(0)]
        acts = _SED_ACTS if "sed" in program else _AWK_ACTS if "awk" in program else None
        places = [index for index in places if not (acts and acts.search(words[index].text))]
    else:
        flags = _MESSAGE_FLAGS_OF.get(program, _MESSAGE_FLAGS)
        options = parse_options(words, flags)
        operands = options.operands
        places = [
            index
            for name, value, index in options.flags
            if name in flags and value and _is_message(program, name, value, words)
        ]
        if program == "git" and "grep" in command.args[:3] and len(operands) > 1:
            places.append(operands.pop(1))
    kept = list(words)
    for index in places:
        flag = re.match(r"--[\w-]+=|-[a-zA-Z]*?[me](?=.)", words[index].text)
        kept[index] = Word((flag[0] if flag else "") + DATA)
    return kept, [words[index] for index in operands]


def _is_message(program: str, flag: str, value: Word, words: list[Word]) -> bool:
    if program == "git" and flag == "-m":  # It also means "move" to `git branch`.
        return any(word.text in ("commit", "tag", "merge", "stash", "notes") for word in words)
    return not value.text.startswith("-") and (flag.startswith("--") or " " in value.text)
