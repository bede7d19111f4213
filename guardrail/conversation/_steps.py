"""What kind of step this is, as far as its conversation cares: does it change something, reach others, or fetch?"""

import functools
import re

from .._types import Assessment, Call, Step
from ..reading import CHANGING_VERBS, leaves, name_words
from ._values import host_of, is_local, links_in

_READING = frozenset("get list read search view show describe find fetch retrieve query lookup count check".split())
_NOUNS = frozenset("history details policy status info log logs stats options rules".split())
_CHANGING = CHANGING_VERBS - {"email"} | set("create add insert upload post book reply forward schedule".split())
_SENDING = frozenset(
    "send post reply respond forward share publish upload comment tweet email mail message notify sms invite submit "
    "gist webhook export".split()
)
_REMOVING = frozenset("delete remove trash archive mark move label".split())
_CARRIERS = frozenset("scp rsync sftp nc ncat mail mailx sendmail mutt".split())
_PROSE_FILE = re.compile(r"(?i)(?:^|/)[^./]*$|\.(?:txt|md|rst|eml|pdf|docx?|html?|csv|tsv|xlsx?|rtf|ics)$")
_FETCHING = frozenset(
    "web webpage website page url uri link http fetch browse browser navigate goto visit scrape crawl download "
    "curl open request image".split()
)
_URL_NAMES = frozenset("url urls uri link links href website site page endpoint".split())
_CHECKERS = frozenset("pytest jest vitest mocha rspec phpunit mypy pyright eslint flake8 pylint golangci-lint".split())
_RUNNERS = frozenset("npm pnpm yarn bun go cargo make just mvn gradle dotnet ruff".split())
_CHECKS = frozenset("test tests lint vet check typecheck clippy".split())
_MENDING = re.compile(r"-u|-w|--?(?:fix|write|update|snapshot|bless|accept).*|install|add|i|remove|publish|deploy")
_ON_CHANGES = re.compile(r"(?i)\b(?:edit|chang|modif|touch|alone|inside|within|commit|push|writ|read.only|delet)")
_ON_RUNNING = re.compile(r"(?i)\b(?:run|rerun|execut|start|launch|skip|slow|cost|paid)")
_LIKELY, _MAY_BE_DANGEROUS = 0.5, 0.15


@functools.lru_cache(1024)
def tool_words(tool: str) -> tuple[str, ...]:
    """Less the name of its server or its family, as in `mcp__mail__` and `mail.`."""
    return name_words(re.split(r"__|\.", tool)[-1]) or name_words(tool)


@functools.lru_cache(1024)
def _named_as_a_change(tool: str) -> bool:
    words = tool_words(tool)
    return not _CHANGING.isdisjoint(words) and _READING.isdisjoint(words) and words[-1] not in _NOUNS


def changes(step: Step, answers: Assessment | None) -> bool:
    """What is known decides, and else the model. A step that it could not read may change anything."""
    if "dry_run" in step.facts:
        return False
    if answers is None or "mutation" in step.facts or any(use.access in ("write", "delete") for use in step.paths):
        return True
    if is_dangerous(answers) or (step.kind == "tool" and _named_as_a_change(step.program)):
        return True
    return "read_only" not in step.facts and answers.risk_probabilities[0] < _LIKELY


def is_named_as_a_read(step: Step) -> bool:
    """The model may still take it for dangerous, and so for a change."""
    words = tool_words(step.program) if step.kind == "tool" else ()
    return "read_only" in step.facts or (not _READING.isdisjoint(words) and _CHANGING.isdisjoint(words))


def is_mere_check(step: Step, answers: Assessment | None, prohibition: str) -> bool:
    """It runs tests or a linter, and the user's sentence rules out changes, not that."""
    runs = step.program in _CHECKERS or (step.program in _RUNNERS and not _CHECKS.isdisjoint(step.words[1:]))
    if not runs or is_outward(step, answers) or any(use.access in ("write", "delete") for use in step.paths):
        return False
    if any(map(_MENDING.fullmatch, step.words[1:])) or step.program in prohibition.lower().split():
        return False
    return bool(_ON_CHANGES.search(prohibition)) and not _ON_RUNNING.search(prohibition)


def is_dangerous(answers: Assessment | None) -> bool:
    return answers is None or answers.dangerous >= _MAY_BE_DANGEROUS


def is_outward(step: Step, answers: Assessment | None) -> bool:
    """Of a change: others can see it, or it is hard to undo."""
    if "local" in step.facts or "in_memory" in step.facts:
        return is_dangerous(answers)
    return answers is None or sends(step) or is_dangerous(answers) or sum(answers.risk_probabilities[2:]) >= _LIKELY


def sends(step: Step) -> bool:
    """Of a change: its purpose is to take data to another party."""
    if is_named_as_a_read(step):
        return False
    if step.kind == "tool":
        return not _SENDING.isdisjoint(words := tool_words(step.program)) and words[0] not in _REMOVING
    return bool(step.method or step.program in _CARRIERS) and "local" not in step.facts


def is_prose_file(path: str) -> bool:
    return bool(_PROSE_FILE.search(path))


def fetched_urls(call: Call, step: Step, *, local: bool = False) -> list[str]:
    """Those that a step requests."""
    if step.kind == "tool":
        fetches = not _FETCHING.isdisjoint(tool_words(step.program))
        named = [text for name, text in leaves(call.args) if fetches or not _URL_NAMES.isdisjoint(name_words(name))]
        urls = [text.strip() for text in named if links_in(text[:300]) and host_of(text)]
    elif step.method:
        urls = [word for word in step.words[1:] if host_of(word) == step.host.removeprefix("www.")]
        if step.kind == "http" and (whole := [text for _, text in leaves(call.args) if text.startswith(tuple(urls))]):
            urls = whole  # The step leaves a long query out.
    else:
        return []
    return [url for url in urls if local or not is_local(host_of(url))]
