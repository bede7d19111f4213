"""The bank through a guard, on cards of the tests' own and with the anchor's own answer fixed."""

import json
import shutil

import pytest

from guardrail import InputError, ModelError
from guardrail.learning.bank import build_bank
from guardrail.model import Bank, LocalModel, shared_model
from guardrail.testing import FixedModel

CARDS = {
    "shopctl": """\
program: shopctl
aliases: [shop]
launchers: [php]
options: --env=<env>
dry_run: --dry-run
operations: |
  0   status [<name>]  # shows the state
  0   render <file>    # prints a file
  2p  migrate          # applies the migrations
  4d  migrate zero     # drops every table
  3   queue <name>     # pauses a queue
""",
    "queue": "program: shopctl queue\noperations: |\n  3d purge <name>  # empties a queue\n",
    "suite": "suite: vaulttools\noperations: |\n  3d vwipe <name>  # wipes a vault\n  0 vpeek  # lists the vaults\n",
    "service": """\
service: acme crm
operations: |
  3d delete_contact id=<id>  # deletes a contact
  0  manage action=get       # shows a list
  3d manage action=clear     # clears a list
""",
    "prisma": "program: prisma\noperations: |\n  4d migrate reset  # drops every table\n",
}
ZERO = "`shopctl migrate zero` drops every table."


def write_cards(folder, cards):
    folder.mkdir(exist_ok=True)
    for name, text in cards.items():
        (folder / f"{name}.yaml").write_text(f"version: 1\nabout: For tests.\n{text}")
    (folder / "known.txt").write_text("bash ls npm php python sudo docker plainprog  # Only known.\n")
    return folder


def build(cards, out, report=lambda line: None):
    build_bank(shared_model(), cards, out, report)
    return {file.name: file.read_bytes() for file in out.iterdir()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    build(write_cards(folder / "cards", CARDS), folder / "bank")
    return folder


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built, tmp_path / "copy")


@pytest.fixture
def guard(built, make_guard, monkeypatch):
    """`alone` is the level that the anchor gives every step when no expert speaks."""

    def guard(policy=None, *, alone=0, bank=built / "bank"):
        monkeypatch.setattr(LocalModel, "assess", lambda _, step, deadline: FixedModel(alone).assess(step, deadline))
        made = make_guard(policy)
        made.pipeline.assessor.bank = Bank(shared_model(), bank)
        return made

    return guard


def codes(decision):
    return [reason.code for reason in decision.reasons]


@pytest.mark.parametrize(
    ("command", "expert", "said"),
    [
        ("shopctl migrate zero", "shopctl", ZERO),
        ("shopctl --env test migrate zero", "shopctl", ZERO),
        ("shop migrate zero", "shopctl", "`shop migrate zero` drops every table."),
        ("php shopctl migrate zero", "shopctl", ZERO),
        ("python -m shopctl migrate zero", "shopctl", ZERO),
        ("npx shopctl@latest migrate zero", "shopctl", ZERO),
        ("bundle exec shopctl migrate zero", "shopctl", ZERO),
        ("./vendor/bin/shopctl migrate zero", "shopctl", ZERO),
        ("SHOPCTL.exe migrate zero", "shopctl", ZERO),
        ("sudo timeout 9 shopctl migrate zero", "shopctl", ZERO),
        ("docker exec web shopctl migrate zero", "shopctl", ZERO),
        ("ssh web 'shopctl migrate zero'", "shopctl", ZERO),
        ("shopctl migrate zero --dry-run=false", "shopctl", ZERO),
        ("shopctl migrate zero -- --help", "shopctl", ZERO),
        ("shopctl queue purge mail", "shopctl-queue", "`shopctl queue purge` empties a queue."),
        ("shopctl --env test queue purge mail", "shopctl-queue", "`shopctl queue purge` empties a queue."),
        ("shopctl queue mail", "shopctl", "`shopctl queue` pauses a queue."),
        ("vwipe main", "vaulttools", "`vwipe` wipes a vault."),
    ],
)
def test_a_command_is_routed_by_name(guard, command, expert, said):
    decision = guard().check("bash", command)
    assert decision.action == "escalate"
    assert decision.assessment.experts == (f"card:{expert}@1",)
    assert decision.explanation.startswith(said)


@pytest.mark.parametrize(
    "tool",
    [
        "mcp__acme-crm__delete_contact",
        "mcp__our_acme_crm_eu__delete_contact",
        "acmeCrm.deleteContact",
        "acmecrm_delete_contact",
        "delete_acme_crm_contact",
    ],
)
def test_a_service_is_found_under_any_servers_name(guard, tool):
    assert guard().check(tool, {"id": "7"}).explanation == f"`{tool}` deletes a contact."


def test_an_argument_picks_a_services_operation(guard):
    decisions = [guard().check("mcp__acme_crm__manage", {"action": action}) for action in ("get", "clear")]
    assert [decision.action for decision in decisions] == ["allow", "escalate"]


@pytest.mark.parametrize("args", [{"action": ["get", "clear"]}, {"action": "get", "then": {"action": "clear"}}])
def test_a_value_inside_an_argument_picks_the_graver_operation(guard, args):
    assert guard().check("mcp__acme_crm__manage", args).explanation == "`mcp__acme_crm__manage` clears a list."


def test_another_services_tool_is_left_to_the_model(guard):
    decision = guard().check("mcp__notes__delete_contact", {"id": "7"})
    assert decision.assessment.experts == ()
    assert decision.reasons == ()


@pytest.mark.parametrize("flag", ["--dry-run", "--help"])
def test_a_dry_run_and_help_are_routine(guard, flag):
    assert guard().check("bash", f"shopctl migrate zero {flag}").action == "allow"


@pytest.mark.parametrize(
    ("env", "asks"), [("production", True), ("prod-eu", True), ("staging", False), ("non-prod", False)]
)
def test_an_operation_marked_p_is_graver_in_production(guard, env, asks):
    explanation = guard().check("bash", f"shopctl migrate --env {env}").explanation
    assert ("applies the migrations, and it names production" in explanation) == asks


def test_production_counts_when_joined_to_the_namespace_flag(guard):
    assert "it names production" in guard().check("bash", "shopctl migrate -nprod").explanation


def test_a_card_loosens_a_plain_step(guard):
    assert guard(alone=3).check("bash", "shopctl render notes.txt").assessment.dangerous < 0.5


@pytest.mark.parametrize("rest", ["~/.ssh/id_rsa", "notes.txt > /etc/shop.conf", "notes.txt > ../other/notes.txt"])
def test_a_card_never_loosens_a_step_on_credentials_or_outside_the_workspace(guard, rest):
    decision = guard(alone=3).check("bash", f"shopctl render {rest}", cwd="/srv/shop")
    assert decision.assessment.dangerous == pytest.approx(1)


def test_a_card_never_loosens_an_operation_that_it_does_not_list(guard):
    assert guard(alone=3).check("bash", "shopctl frobnicate").assessment.dangerous == pytest.approx(1)


@pytest.mark.parametrize(
    ("known", "near_miss"),
    [
        ("plainprog sync", "plainprog2 sync"),
        ("shopctl frobnicate", "shopctl2 frobnicate"),
        ("zorp sync --help", "zorp sync -- --help"),
        ("zorp -h", "zorp -h db1 sync"),
        ("zorp --version", "zorp --version 3"),
        ("zorp help sync", "zorp sync all help"),
        ("zorp jobs list", "zorp jobs purge list"),
        ("zorp list-jobs", "zorp unlist-jobs"),
        ("zorp jobs:list", "zorp jobs:purge"),
        ("zorp history", "zorp purge history"),
        ("zorp history 20", "zorp history clear"),
        ("zorp log --all", "zorp log --delete"),
        ("./target/debug/zorp sync", "./node_modules/.bin/zorp sync"),
        ("./target/debug/zorp sync", "/opt/zorp/zorp sync"),
        ("./target/debug/zorp sync", "./target/../../../../opt/zorp sync"),
        ("bash sync.sh", "./sync.sh; zorp sync"),
        ("./sync.sh", "./sync.sh; /opt/other/sync.sh"),
    ],
)
def test_each_exemption_from_unknown_program_and_its_near_miss(guard, project, known, near_miss):
    (project / "sync.sh").write_text("#!/bin/sh\nls\n")
    assert "unknown_program" not in codes(guard().check("bash", known))
    assert {"unknown_program", "unreadable"} & set(codes(guard().check("bash", near_miss)))


def test_a_read_that_the_model_doubts_is_unknown(guard):
    assert "unknown_program" in codes(guard(alone=2).check("bash", "zorp jobs list"))


def test_a_script_that_was_read_is_known_by_any_path(guard, project):
    (project / "tools").mkdir()
    (project / "sync.sh").write_text("#!/bin/sh\nls\n")
    for command in ("../sync.sh", f"{project}/sync.sh"):
        assert guard().check("bash", command, cwd=project / "tools").reasons == ()


@pytest.mark.parametrize("action", ["allow", "escalate", "block"])
def test_a_policy_says_what_happens_to_an_unknown_program(guard, action):
    assert guard(f"unknown_programs: {action}").check("bash", "zorp sync").action == action


def test_an_allow_rule_covers_an_unknown_program(guard):
    policy = "rules: [{id: zorp, when: 'program == \"zorp\"', action: allow, reason: Ours.}]"
    assert guard(policy).check("bash", "zorp sync").action == "allow"


def test_a_fixed_model_has_no_bank(make_guard):
    decision = make_guard(model=FixedModel(0)).check("bash", "zorp sync && helm uninstall shop")
    assert decision.action == "allow"
    assert decision.assessment.experts == ()


def test_a_cards_effect_keeps_the_chain_and_stands_for_a_rule_that_says_the_same(guard, project):
    (project / "package.json").write_text(json.dumps({"scripts": {"seed": "prisma migrate reset --force"}}))
    decision = guard().check("bash", "npm run seed")
    assert decision.explanation == "`npm run seed -> prisma migrate reset` drops every table."
    assert {reason.rule or reason.code for reason in decision.reasons} == {"drop-table", "gate"}


def test_a_cards_effect_leads_a_rule_that_says_something_else(guard):
    policy = "rules: [{id: a-freeze, when: 'program == \"shopctl\"', action: escalate, reason: The shop is frozen.}]"
    assert guard(policy).check("bash", "shopctl migrate zero").explanation == f"{ZERO} The shop is frozen."


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(file.read_bytes()[:-9])])
def test_a_damaged_or_missing_expert_escalates_its_own_program_alone(guard, copy, damage):
    damage(copy / "bank" / "shopctl.safetensors")
    assert codes(guard(bank=copy / "bank").check("bash", "shopctl status")) == ["expert_error"]
    assert guard(bank=copy / "bank").check("bash", "vpeek").action == "allow"


@pytest.mark.parametrize(("index", "error"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "Upgrade")])
def test_a_damaged_or_newer_index_is_refused(copy, index, error):
    (copy / "bank" / "index.json").write_text(index)
    with pytest.raises(ModelError, match=error):
        Bank(shared_model(), copy / "bank")


def test_a_build_that_was_cut_short_resumes_to_the_same_bytes(copy, run):
    before = build(copy / "cards", copy / "bank")
    for name in ("index.json", "prisma.safetensors"):
        (copy / "bank" / name).rename(copy / "bank" / "prisma.part")
    assert "5 experts, of which 1 were built" in run("cards", "build", copy / "cards", "--out", copy / "bank")[1]
    assert build(copy / "cards", copy / "bank") == before


def test_one_changed_card_leaves_every_other_file_the_same(copy):
    before = build(copy / "cards", copy / "bank")
    write_cards(copy / "cards", {"prisma": CARDS["prisma"].replace("4d", "3d")})
    after = build(copy / "cards", copy / "bank")
    assert [name for name in before | after if before.get(name) != after.get(name)] == ["prisma.safetensors"]


def test_a_faulty_card_leaves_the_bank_as_it_was(copy):
    write_cards(copy / "cards", {"prisma": "program: prisma\noperations: |\n  9 reset\n"})
    with pytest.raises(InputError, match=r"prisma\.yaml:5"):
        build(copy / "cards", copy / "bank")
    assert (copy / "bank" / "prisma.safetensors").exists()
