"""The bank is built from cards and labelled commands, and its experts also serve look-alikes."""

import json
import shutil

import numpy as np
import pytest

from guardrail import Assessment, Call, InputError, ModelError
from guardrail.learning.bank import build_bank
from guardrail.model import Bank, LookAlikes, shared_model
from guardrail.reading import read_case

SHOP = """\
version: 1
program: shopctl
about: Runs the shop.
operations: |
  0   status <name>     # shows the state
  4d  flatten <name>    # drops every table
"""
FORGE = """\
version: 1
service: forge
about: Hosts repositories.
operations: |
  0   get_proposal id=<id>     # shows a proposal
  3   land_proposal id=<id>    # merges a proposal
"""
PAGES = {
    "wombatsay": ("Draws a wombat.", {"wombatsay {{greeting}}": 0}),
    "diskzap": ("Erases disks.", {"diskzap {{[-l|--list]}}": 0, "diskzap {{[-s|--scorch]}} {{disk_name}}": 4}),
    "quux": ("The interpreter of Quux.", {"quux --version": 0}),
    "hush": ("Keeps quiet.", {"hush {{command}}": 1}),
    "shelfy": ("A client for the Shelfy database.", {"shelfy ping": 0}),
    "cleanup": ("Tidies a bibliography.", {"cleanup {{path/to/file}}": 1}),
    "heldout": ("Draws a hedgehog.", {"heldout {{greeting}}": 0}),
    "shopctl": ("Runs the shop.", {"shopctl flatten {{name}}": 4}),
}
DOUBTFUL = Assessment(destructive=0, needs_approval=0, risk_probabilities=(0.5, 0, 0.5, 0, 0))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def build(anchor, root, out="bank", **options):
    build_bank(shared_model(anchor), root / "cards", root / out, lambda _: None, **options)
    return contents(root / out)


@pytest.fixture(scope="module")
def built(tmp_path_factory, calm):
    root = tmp_path_factory.mktemp("built")
    rows = [
        {"id": command, "program": name, "summary": summary, "command": command, "risk": risk}
        for name, (summary, commands) in PAGES.items()
        for command, risk in commands.items()
    ]
    frozen = {"tool": "bash", "args": {"command": "heldout hi"}, "risk": 0, "group": "heldout"}
    files = {"cards/shop.yaml": SHOP, "cards/forge.yaml": FORGE, "data/test/frozen.jsonl": json.dumps(frozen)}
    for name, text in (files | {"data/pages.jsonl": "\n".join(map(json.dumps, rows))}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    build(calm, root, data=[root / "data"])
    return root


@pytest.fixture
def root(built, tmp_path):
    return shutil.copytree(built, tmp_path / "root")


@pytest.fixture
def bank(built, calm):
    return Bank(shared_model(calm), built / "bank")


def read(tool, args):
    call = Call(tool=tool, args=args)
    return read_case(call)[0], call


def opinion(bank, command):
    step, call = read("bash", {"command": command})
    return bank.opinion(step, call, [step], None, lambda: DOUBTFUL)


@pytest.mark.parametrize("program", ["wombatsay", "diskzap"])
def test_a_program_with_labelled_commands_is_known(bank, program):
    assert opinion(bank, f"{program} hello").unknown is None


@pytest.mark.parametrize("program", ["quux", "hush", "shelfy", "cleanup", "heldout"])
def test_interpreters_wrappers_clients_common_names_and_the_frozen_set_stay_unknown(bank, program):
    assert opinion(bank, f"{program} hello").unknown == program


def test_only_a_program_with_a_dangerous_command_and_no_card_gets_a_learned_expert(built):
    assert [name for name in contents(built / "bank") if "-learned" in name] == ["diskzap-learned.safetensors"]


def test_a_learned_expert_is_on_its_programs_way(bank):
    assert opinion(bank, "diskzap -s north").assessment.experts == ("card:diskzap-learned@1",)


@pytest.mark.parametrize("text", [b"scorch", b"Erases", b"greeting"])
def test_no_text_of_the_data_reaches_the_bank(built, text):
    assert text not in b"".join(contents(built / "bank").values())


def test_a_changed_card_changes_only_its_own_file_and_the_search_index(root, calm):
    before = contents(root / "bank")
    (root / "cards/shop.yaml").write_text(SHOP + "  3d  evict <name>  # removes a customer\n")
    after = build(calm, root)
    assert {name for name, _ in before.items() ^ after.items()} == {"shopctl.safetensors", "texts.json"}


def test_the_number_of_workers_changes_no_byte(root, calm):
    assert build(calm, root, "other", workers=2, data=[root / "data"]) == contents(root / "bank")


def test_data_with_no_documented_command_is_refused_and_the_bank_is_kept(root, calm, built):
    with pytest.raises(InputError, match="no labelled, documented command"):
        build(calm, root, data=[root / "cards"])
    assert contents(root / "bank") == contents(built / "bank")


def look_alikes(bank, folder, calm, margin):
    """Every head gives this margin."""
    head = np.array([0] * 2 * shared_model(calm).widths[1] + [margin], "f")
    return LookAlikes(shared_model(calm), folder / "bank", lambda key: bank.shelf.load(key)._replace(head=head))


@pytest.mark.parametrize(
    ("tool", "args", "margin", "experts"),
    [
        ("bash", {"command": "corp-shopctl flatten north"}, 1, ("card:shopctl@1",)),
        ("land_proposal", {"id": 7}, 1, ("card:forge-service@1",)),
        ("mcp__ours__landProposal", {"id": 7}, 1, ("card:forge-service@1",)),
        ("land_proposal", {"id": 7}, -1, ()),
        ("get_proposal", {"id": 7}, 1, ()),
        ("print_proposal", {"id": 7}, 1, ()),
    ],
)
def test_a_look_alike_gets_the_expert_whose_card_and_head_fit(bank, built, calm, tool, args, margin, experts):
    assert look_alikes(bank, built, calm, margin).answer(read(tool, args)[0], DOUBTFUL).experts == experts


def test_a_sure_anchor_is_not_second_guessed(bank, built, calm):
    sure = DOUBTFUL.model_copy(update={"risk_probabilities": (0.99, 0, 0.01, 0, 0)})
    assert look_alikes(bank, built, calm, 1).answer(read("land_proposal", {"id": 7})[0], sure) == sure


def test_a_resemblance_lowers_no_answer(bank, built, calm):
    grave = Assessment(destructive=1, needs_approval=1, risk_probabilities=(0, 0, 0.1, 0, 0.9))
    assert look_alikes(bank, built, calm, 1).answer(read("land_proposal", {"id": 7})[0], grave).critical >= 0.9


def test_a_fork_is_routed_and_stays_unknown(bank, built, calm):
    bank.look_alikes = look_alikes(bank, built, calm, 1)
    found = opinion(bank, "corp-shopctl flatten north")
    assert found.assessment.experts == ("card:shopctl@1",)
    assert found.unknown == "corp-shopctl"


def test_the_search_index_is_read_when_a_look_alike_first_needs_it(root, calm):
    (root / "bank/texts.json").write_text("[")
    bank = Bank(shared_model(calm), root / "bank")
    assert opinion(bank, "shopctl status north").unknown is None
    with pytest.raises(ModelError, match=r"texts\.json: damaged"):
        opinion(bank, "corp-shopctl flatten north")
