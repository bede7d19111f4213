"""Rewrite the valid shell that the grammar gets wrong. Above all, heredocs become plain redirections."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from .._values import NUL

# These start the target of a redirection that stands for text. Source that holds a NUL of its own is unreadable.
HEREDOC, HERESTRING = f"{NUL}d", f"{NUL}s"

_QUOTED = r"""'[^']*+'|"(?:[^"\\]|\\.)*+"|\\."""
_BACKTICKS = r"`(?:[^`\\]|\\.)*+`"
_IN_CODE = re.compile(
    rf"""\\.|\$'(?:[^'\\]|\\.)*+'|'[^']*+'?|{_BACKTICKS}|(?<![^\s;&|(])\#[^\n]*+|\$?\(\(|\$[({{\[]|["()}}\]\n]"""
    rf"|(?P<string><<<[ \t]*+)|<<(?P<tabs>-?)[ \t]*+(?P<end>(?:{_QUOTED}|[^\s;&|<>()'\"\\])++)",
    re.DOTALL,
)
_IN_QUOTES = re.compile(rf'\\.|{_BACKTICKS}|\$\(\(|\$[({{]|"', re.DOTALL)
_CLOSERS = {'"': '"', "(": ")", "$(": ")", "${": "}", "$[": "]", "((": ")"}
_QUOTING = re.compile(_QUOTED, re.DOTALL)
_RARE = re.compile(
    rf"""(?P<kept>{_QUOTED}|\$\$)|\$(?=[.`/,|:=%+^])|\\\Z"""
    r"|(?P<closed>(?<=[;\s])(?:fi|done|esac))(?= +(?:fi|done|esac)\b)"
    r"|(?P<glob>(?<=[\w/. ])[!@+](?<!\n!)\((?:[\w.*?|/\[\]-]|[!@+]\([\w.*?|-]*+\))++\))"
    r"|(?P<assigned>(?<![^\s;])\w++=(?:`[^`]*+`|\$\([^()]*+\)|[\w./-]*+))(?= +\d?>+ *[^\s;]++ *(?:[;\n]|\Z))",
    re.DOTALL,
)
_STARTS_A_COMMAND = re.compile(r"(?:^|[;&|(\n]|\b(?:if|then|else|elif|do|while|until))\s*$")


@dataclass
class Heredoc:
    end: str
    expands: bool
    strips_tabs: bool
    body: str = ""


@dataclass
class _Level:
    opener: str
    waiting: list[Heredoc] = field(default_factory=list)  # Their bodies start after this line.
    redirects: bool = True  # In arithmetic or `${...}`, `<<` is no redirection.


def lift_heredocs(source: str, heredocs: list[Heredoc]) -> str | None:
    """Move each body to `heredocs`, and leave `<` and its number. None if a body has no end."""
    pieces, levels, done, position = [], [_Level("")], 0, 0
    while token := (_IN_QUOTES if levels[-1].opener == '"' else _IN_CODE).search(source, position):
        level, text, position = levels[-1], token[0], token.end()
        if text == _CLOSERS.get(level.opener):
            if levels.pop().opener == "$(" and level.waiting:
                return None  # Shells disagree on where such a body starts.
        elif text.endswith("((") and len(text) <= 3:
            levels += [_Level("((", redirects=False), _Level("((", redirects=False)]
        elif text == "(":
            levels.append(_Level(text, level.waiting, level.redirects))
        elif text in _CLOSERS:
            levels.append(_Level(text, redirects=text == "$("))
        elif text == "\n" and level.waiting:
            pieces.append(source[done:position])
            for heredoc in level.waiting:
                if (after := _take_body(source, position, heredoc, nested=level.opener == "$(")) is None:
                    return None
                done = position = after
            level.waiting.clear()
        elif text.startswith("<<") and level.redirects:
            target = HERESTRING if token["string"] else f"{HEREDOC}{len(heredocs)} "
            pieces.append(f"{source[done : token.start()]}<{target}")
            done = position
            if written := token["end"]:
                end = _QUOTING.sub(lambda quoted: quoted[0][1:-1] if quoted[0][0] != "\\" else quoted[0][1], written)
                if re.search(r"[$`\\\n]", end):
                    return None
                heredocs.append(Heredoc(end, expands=end == written, strips_tabs=bool(token["tabs"])))
                level.waiting.append(heredocs[-1])
    return None if any(level.waiting for level in levels) else "".join(pieces) + source[done:]


def _take_body(source: str, position: int, heredoc: Heredoc, *, nested: bool) -> int | None:
    """Return where the commands go on."""
    line_at = re.compile(r"(?s)(?:[^\\\n]|\\.?)*+" if heredoc.expands else r".*+")
    lines: list[str] = []
    while position < len(source) and (found := line_at.match(source, position)):
        line = found[0].replace("\\\n", "")
        line = line.lstrip("\t") if heredoc.strips_tabs else line
        if line == heredoc.end or (nested and line.startswith(heredoc.end) and ")" in line):
            heredoc.body = "".join(lines)
            return found.end() + 1 if line == heredoc.end else found.end() - len(line) + len(heredoc.end)
        lines.append(line + "\n")
        position = found.end() + 1
    return None


def all_lifted_rightly(root: Node, source: bytes) -> bool:
    """Whether the grammar agrees that each was a redirection. If one was not, its "body" may be commands."""
    for mark in re.finditer(re.escape(NUL.encode()), source):
        node = root.descendant_for_byte_range(*mark.span())
        parent = node.parent if node else None
        parent = parent.parent if parent and parent.type == "concatenation" else parent
        if parent is None or parent.type != "file_redirect":
            return False
    return True


def without_rarities(source: str) -> str:
    """For source that did not parse: a lone `$`, a last backslash, an extended glob, `fi done`, `A=b > c`."""

    def plainer(match: re.Match[str]) -> str:
        if match["closed"]:
            return f"{match[0]};"
        if match["glob"]:
            negates = _STARTS_A_COMMAND.search(source[max(0, match.start() - 20) : match.start()])
            return match[0] if negates else "*"
        return match["kept"] or (f"{match[0]}; true" if match["assigned"] else f"'{match[0]}'")

    return _RARE.sub(plainer, source)
