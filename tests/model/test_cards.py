"""A card's usages find the operation that a command spells, and a faulty card is refused with its place."""

import random
import re
import shlex
from pathlib import Path

import pytest

from guardrail import Call, InputError
from guardrail.learning.bank import card_files, names_of, read_card, spell
from guardrail.model import Expert, Shelf, index_of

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
  1   [--watch]                        # builds
  1x  run [--release]                  # runs
  3d  prune -c|--cascade               # prunes
  4d  apply -all                       # replaces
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
        ("", "builds"),
        ("-v --watch", "builds"),
        ("run --release", "runs"),
        ("-c shop.toml prune -c", "prunes"),
        ("apply --all", "replaces"),
    ],
)
def test_a_command_finds_its_operation(card, command, effect):
    assert card().match(shlex.split(command)).operation.effect == effect


@pytest.mark.parametrize(
    "command", ["obliterate status", "--obliterate", "run -- wipe", "run --wipe", "-c a.toml prune"]
)
def test_a_command_that_the_card_does_not_list_finds_none(card, command):
    assert card().match(command.split()) is None


@pytest.mark.parametrize(
    ("old", "new", "command", "shows_help"),
    [
        ("", "", "migrate zero -h", True),
        ("", "", "delete volume df -h", False),
        ("", "", "migrate -h zero", False),
        ("-v|--verbose", "-h|--human", "migrate zero -h", False),
        ("  1   [--watch] ", "  3   halt ", "halt -h", True),
    ],
)
def test_a_last_h_asks_for_help(card, old, new, command, shows_help):
    assert card(CARD.replace(old, new)).match(command.split()).dry_run is shows_help


def test_a_last_h_is_no_help_in_a_suite(card):
    suite = card(CARD.replace("program:", "suite:").replace("  1   [--watch] ", "  3   halt "))
    assert not suite.match(["halt", "-h"]).dry_run


@pytest.mark.parametrize("name", ["shop db", "shop-db"])
def test_a_command_group_may_have_a_one_word_alias(card, name):
    group = card(CARD.replace("program: shopctl", "program: shop db\naliases: [shop-db]"))
    assert index_of({"key": group})["programs"][name] == ["key"]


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


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("status obliterate", None),
        ("obliterate status", None),
        ("obliterate migrate zero", "drops every table"),
        ("status st MODE=fast", "shows the state"),
        ("status " * 5000 + "migrate zero", "drops every table"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_of_several_operations_does_not_vouch_for_the_rest(card, command, effect):
    found = card(CARD.replace("operations:", "several: true\noperations:")).match(command.split())
    assert (found and found.operation.effect) == effect


@pytest.mark.parametrize(
    "launcher", ["python3", "python3.12 -m", "python -W ignore", "php8.2", "pnpm --filter api", "cargo", "npx"]
)
def test_a_launched_program_reaches_its_card(card, read, launcher):
    command = f"{launcher} shopctl migrate zero"
    shelf = Shelf.of([Expert("shopctl", card(), None)])
    routes = shelf.routes(read(command)[0], Call(tool="bash", args={"command": command}))
    assert [route.match.operation.risk for route in routes] == [4]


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


def spelled_level(card, operation, rng):
    """The level that the card gives one spelling of the operation."""
    command = spell(card.model_copy(update={"aliases": (), "launchers": ()}), operation, rng).args["command"]
    words = shlex.split(re.sub(r"^(?:sudo|docker compose exec app|CI=true|ssh build-1) ", "", command))
    found = card.match(words[len(card.name.split()) if names_of(card) else 0 :])
    return found and found.operation.risk


def test_every_bundled_card_loads_and_each_line_can_be_spelled():
    rng, lost = random.Random(0), []
    for bundled in map(read_card, card_files([Path(__file__).parents[2] / "cards"])):
        for operation in bundled.operations if bundled.kind != "service" else ():
            # A value that is picked at random may be one that another line names, so it gets a few tries.
            if not any(spelled_level(bundled, operation, rng) == operation.risk for _ in range(8)):
                lost.append(f"{bundled.name}: {operation.line}")
    assert lost == []
