"""Redirections and heredocs."""

import re

from tree_sitter import Node

from .._reading import Reading
from ._expand import Expander, source_of
from ._values import SILENT, Command, Redirect, Stream, Word

REDIRECTS = frozenset({"file_redirect", "heredoc_redirect", "herestring_redirect"})


def redirect_nodes(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type in REDIRECTS]


def apply_redirects(reading: Reading, expander: Expander, command: Command, nodes: list[Node]) -> list[Node]:
    """Change the command in place. Return the statements that the parser tucked inside a heredoc's node."""
    following = []
    pending = list(nodes)
    while pending:
        node = pending.pop(0)
        if node.type == "herestring_redirect":
            word = expander.word(node.named_children[-1])
            command.stdin = Stream(word.as_code("shell") + "\n", "", word.origins)
        elif node.type == "heredoc_redirect":
            command.stdin = _heredoc(expander, node)
            pending += redirect_nodes(node)
            following += [child for child in node.named_children if child.type == "pipeline"]
            following += node.children_by_field_name("right")
            for argument in node.children_by_field_name("argument"):
                command.words += expander.fields(argument)
        else:
            _file_redirect(reading, expander, command, node)
    return following


def _file_redirect(reading: Reading, expander: Expander, command: Command, node: Node) -> None:
    operator = next((child.type for child in node.children if not child.is_named), ">")
    targets = node.children_by_field_name("destination")
    if not targets:
        return
    target = expander.word(targets[0])
    # Arguments after a redirection come as further destinations.
    command.words += [word for extra in targets[1:] for word in expander.fields(extra)]
    if target.text == "/dev/null" or (operator.endswith("&") and target.text.isdigit()):
        return
    if not operator.startswith("<"):
        command.redirects.append(Redirect(">>" if ">>" in operator else ">", target))
    elif target.stream:
        command.stdin = target.stream
    else:
        secret = reading.locate(target.text, "read").zone == "credentials"
        command.stdin = Stream(None, target.shown, frozenset({"credentials"} if secret else ()), target.text)
        command.redirects.append(Redirect("<", target))


def _heredoc(expander: Expander, node: Node) -> Stream:
    parts = {child.type: child for child in node.children}
    if (body := parts.get("heredoc_body")) is None:
        return SILENT
    quoted = "heredoc_start" in parts and re.search(r"""['"\\]""", source_of(parts["heredoc_start"]))
    word = Word(source_of(body)) if quoted else expander.interpolated(body)
    text = word.as_code("shell")
    return Stream(re.sub(r"(?m)^\t+", "", text) if "<<-" in parts else text, "", word.origins)
