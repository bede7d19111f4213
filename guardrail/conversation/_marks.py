"""The keys of a conversation's marks. The store keeps a digest of each, and its note."""

from typing import cast

from .._types import Place

# Before a value's key: where it was met.
USER, OPERATOR, APPROVED, FIELD, TEXT = "user ", "operator ", "approved ", "field ", "text "
WRITTEN = "written "  # The agent put it somewhere, from where it may come back as a field.
CONFIDED = "confided "  # A person approved sending private data there.
PASSAGE = "passage "  # Before a few words in a row, from private text.
DONE = "done "  # Before a whole call that changed something.
ORDERED = "ordered "  # Before a kind of action that free text called for, and then what it was to be done to.
ANY_RECORD = "any record"  # In the place of a record that could not be looked up.

SAID = "said"  # By every message from the user.
PRIVATE = "private"  # By a result that is not a public page.
UNTRUSTED = "untrusted"  # By a result with free text in it.
FROM_OUTSIDE = "from outside"  # The same, unless it is source code or a command's output.
UNTRACED = "untraced"  # By a result that was too large to take in whole.


def served(host: str, key: str) -> str:
    """A field of a fetched response, which vouches for the value to that host alone."""
    return f"served {host}\n{key}"


def ordered(kind: str, key: str = "") -> str:
    return f"{ORDERED}{kind}\n{key}"


def note(place: Place, tool: str, record: str = "") -> str:
    """`record` is a random tag, which the fields of one record in a list share."""
    return f"{place}{record} {tool:.100}"


def record_of(text: str) -> str:
    return "".join(text.partition(" ")[0].partition("#")[1:])


def read_note(text: str) -> tuple[Place, str]:
    place, _, tool = text.partition(" ")
    return cast("Place", place.partition("#")[0]), tool
