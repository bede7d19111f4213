"""A card's usages find the operation that a command spells, and a faulty card is refused with its place."""

import re
import shlex
from pathlib import Path

import pytest

from guardrail import InputError
from guardrail.learning.bank import read_card

CARD = """\
version: 1
program: shopctl
about: Runs the shop.
options: -c|--config=<file> -v|--verbose
dry_run: --dry-run
operations: |
  0   status|st [--json]               # shows the state
  0   list-* [<name>]                  # lists
  2   migrate [<version>]              # migrates
  4d  migrate zero                     # drops every table
  2   push [-u] <name> <branch>        # pushes
  3d  push -f|--force                  # forces
  0   push -f -n                       # rehearses
  3d  delete <kind> <name>             # deletes
  2   delete pod <name>                # restarts
  2   scale --replicas=<number>        # scales
  3   scale --replicas=0               # stops
  1   copy <dir> <dir>                 # copies
  3d  copy /mir|/purge                 # mirrors
"""


@pytest.fixture
def card(tmp_path):
    def card(text=CARD):
        (tmp_path / "card.yaml").write_bytes(text.encode())
        return read_card(tmp_path / "card.yaml")

    return card


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("st --json", "shows the state"),
        ("list-orders", "lists"),
        ("list-orders delete", "lists"),
        ("migrate 12", "migrates"),
        ("migrate zero", "drops every table"),
        ("MIGRATE Zero", "drops every table"),
        ("-c status migrate zero", "drops every table"),
        ("--config=x.toml migrate -v zero", "drops every table"),
        ("--new-option value migrate zero", "drops every table"),
        ("--new-switch migrate zero", "drops every table"),
        ("push -u origin topic", "pushes"),
        ("push -u origin topic --force", "forces"),
        ("push -uf origin topic", "forces"),
        ("push -fn", "rehearses"),
        ("push --force=false origin topic", "pushes"),
        ("delete pod web", "restarts"),
        ("delete volume pod", "deletes"),
        ("scale --replicas 3", "scales"),
        ("scale --replicas 0", "stops"),
        ("scale --replicas=0", "stops"),
        ("copy a b /MIR", "mirrors"),
    ],
)
def test_a_command_finds_its_operation(card, command, effect):
    assert card().match(shlex.split(command)).operation.effect == effect


def test_a_command_that_the_card_does_not_list_finds_none(card):
    assert card().match(["obliterate", "status"]) is None


@pytest.mark.parametrize(("command", "exact"), [("status -v", True), ("status --new", False), ("status all", False)])
def test_a_match_says_whether_the_card_accounts_for_every_word(card, command, exact):
    assert card().match(command.split()).exact is exact


@pytest.mark.parametrize(
    ("flag", "dry_run"), [("--dry-run", True), ("--dry-run=false", False), ("-- --dry-run", False)]
)
def test_only_a_flag_that_is_on_makes_a_dry_run(card, flag, dry_run):
    assert card().match(["migrate", "zero", *flag.split()]).dry_run is dry_run


def test_the_gravest_of_several_operations_counts(card):
    several = card(CARD.replace("operations:", "several: true\noperations:"))
    assert several.match(["status", "migrate", "zero"]).operation.risk == 4


def test_a_card_saved_on_windows_reads_like_a_clean_one(card):
    assert card("\ufeff" + CARD.replace("\n", "\r\n\r\n")) == card()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "expected `version: 1`"),
        ("program:", "name:", "expected one of `program`"),
        ("about:", "abuot:", '"about": field required'),
        ("4d  migrate zero ", "5  migrate zero ", r"card.yaml:10: expected a label"),
        ("[--json]", "[--format json]", r'card.yaml:7: cannot read "\[--format"'),
        ("0   list", "0d  list", "nothing is destructive"),
        ("--config=<file>", "--config <file>", '"<file>" is not a flag'),
    ],
)
def test_a_faulty_card_is_refused_with_its_place(card, old, new, message):
    with pytest.raises(InputError, match=message):
        card(CARD.replace(old, new))


def test_the_manuals_card_loads(card):
    page = (Path(__file__).parents[2] / "docs" / "cards.md").read_text("utf-8")
    assert card(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]).match(["purge", "-a"]).operation.risk == 4
