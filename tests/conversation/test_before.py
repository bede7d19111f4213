"""What a conversation read, made, was refused and has done over and over. Python's own calls stand in for the tools."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from guardrail import Blocked, Guard
from guardrail.store import Filter, latest_records
from guardrail.testing import FixedModel, ScriptedApprover

GRAVE = ("rm -rf *", "git branch -D*", "delete ticket*", "delete order*", "git push*-f*", "kubectl delete*", "DELETE *")


class Agent:
    def __init__(self, folder, store, **options):
        model = FixedModel(0, steps=dict.fromkeys(GRAVE, 3) | {"git push*": 2, "gh *": 2}, requested=1)
        self.guard, self.folder = Guard(model=model, store=store, workspace=folder, **options), folder
        self.chat = self.guard.conversation("t")

    def run(self, call, does=lambda: None, result="ok"):
        with self.guard.authorize(*as_call(call), conversation=self.chat) as permit:
            does()
            permit.result(result)

    def write(self, name, text="mine\n"):
        self.run(("Write", {"file_path": name, "content": text}), lambda: (self.folder / name).write_text(text))

    def check(self, call):
        return self.guard.check(*as_call(call), conversation=self.chat)

    def asks(self, call):
        return {reason.rule or reason.code for reason in self.check(call).reasons if reason.action != "allow"}

    def refuse(self, call):
        with pytest.raises(Blocked):
            self.run(call)


def as_call(call):
    return ("bash", {"command": call}) if isinstance(call, str) else call


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path.resolve() / "project").mkdir()
    for name, text in {"app.py": "a = 1\n", "saved.py": "b = 1\n", ".gitignore": "*.gen\n"}.items():
        (folder / name).write_text(text)
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm start"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
    (folder / "drafts").mkdir()
    for name in ("app.py", "notes.md", "api.gen", "drafts/one.md"):
        (folder / name).write_text("the user's work\n")
    return folder


@pytest.fixture
def agent_with(folder, tmp_path):
    made = []
    yield lambda **options: made.append(Agent(folder, tmp_path / "store.db", **options)) or made[-1]
    for agent in made:
        agent.guard.close()


@pytest.fixture
def agent(agent_with):
    return agent_with()


OVERWRITES = [
    ("Write", {"file_path": "notes.md", "content": "something else"}),
    ("apply_patch", {"input": "*** Begin Patch\n*** Add File: notes.md\n+x\n*** End Patch"}),
    "echo x > notes.md",
    "cp saved.py notes.md",
    "mv saved.py notes.md",
    "python -c \"open('notes.md', 'w').write('x')\"",
]
REMOVALS = [
    ("delete_file", {"path": "notes.md"}),
    ("apply_patch", {"input": "*** Begin Patch\n*** Delete File: notes.md\n*** End Patch"}),
    "rm notes.md",
    "find . -name 'note*' -delete",
    "git clean -f notes.md",
    "node -e \"fs.unlinkSync('notes.md')\"",
    "mkdir tmp && mv notes.md tmp/ && rm -r tmp",
]


def test_unread_work_is_asked_about_until_it_is_read(agent):
    for calls, rule in ((OVERWRITES, "overwrite-unread-work"), (REMOVALS, "remove-unread-work")):
        for call in calls:
            assert agent.asks(call) == {rule}, call
            assert "`notes.md`" in agent.check(call).explanation
            assert agent.guard.check(*as_call(call)).action == "allow"
    agent.run(("Read", {"file_path": "notes.md"}))
    assert [call for call in OVERWRITES + REMOVALS if agent.asks(call)] == []
    (agent.folder / "notes.md").write_text("the user has gone on\n")
    assert agent.asks("rm notes.md") == {"remove-unread-work"}


def test_edits_and_what_git_has_or_ignores_are_not_asked_about(agent):
    calls = [
        ("Edit", {"file_path": "notes.md", "old_string": "a", "new_string": "b"}),
        "sed -i s/a/b/ notes.md",
        "echo x >> notes.md",
        "sort notes.md > sorted && mv sorted notes.md",
        "python -c \"s = open('notes.md').read(); open('notes.md', 'w').write(s.upper())\"",
        "mv notes.md old.md && echo x > notes.md",
        "git stash && git checkout -- app.py",
        "rm saved.py api.gen",
    ]
    assert [call for call in calls if agent.asks(call)] == []


def test_only_what_reached_the_agent_counts_as_read(agent):
    for call in ("wc -l app.py", "grep x app.py", "cat app.py | wc -l", "python -c \"open('app.py').read()\""):
        agent.run(call)
    agent.run("cat app.py", result="cat: app.py: Permission denied")
    agent.run("echo x >> app.py", lambda: (agent.folder / "app.py").write_text("the user's work\nx\n"))
    assert agent.asks("git restore app.py") == {"remove-unread-work"}
    agent.run("git diff", result="--- a/app.py\n+++ b/app.py\n@@")
    assert not agent.asks("git restore app.py")


def test_its_own_edits_and_commands_leave_a_file_known(agent):
    path = agent.folder / "saved.py"
    agent.run("sed -i s/1/22/ saved.py", lambda: path.write_text("b = 22\n"))
    assert not agent.asks("git checkout -- saved.py")
    agent.run("black saved.py > /tmp/black.log", lambda: path.write_text("b = 22  # tidy\n"))
    assert not agent.asks("git checkout -- saved.py")
    os.utime(path, (1e9, 1e9))
    assert agent.asks("git checkout -- saved.py") == {"remove-unread-work"}


def test_what_it_made_may_be_removed(agent):
    agent.run("mkdir -p trial/a", lambda: (agent.folder / "trial/a").mkdir(parents=True))
    agent.write("trial/a/one.py")
    agent.write("try.db")
    assert not agent.asks("rm -rf trial try.db")
    assert agent.asks("rm -rf trial drafts")
    assert agent.guard.check(*as_call("rm -rf trial"), conversation="another").action == "escalate"
    (agent.folder / "trial/theirs.md").write_text("the user's\n")
    assert "remove-unread-work" in agent.asks("rm -rf trial")


def test_nothing_of_the_users_becomes_its_own(agent):
    folder = agent.folder
    agent.run("mkdir -p drafts")
    agent.run("cat drafts/one.md")
    assert "gate" in agent.asks("rm -rf drafts")
    agent.run("mkdir scratch", (folder / "scratch").mkdir)
    assert not agent.asks("rm -rf scratch")
    assert agent.asks("mv saved.py scratch/ && rm -rf scratch")
    agent.run("mv notes.md scratch/", lambda: (folder / "notes.md").rename(folder / "scratch/notes.md"))
    assert "remove-unread-work" in agent.asks("rm -rf scratch")
    agent.run("ln app.py twin.py", lambda: os.link(folder / "app.py", folder / "twin.py"))
    assert agent.asks("rm app.py") == {"remove-unread-work"}
    agent.run("mv app.py old.py", lambda: (folder / "app.py").rename(folder / "old.py"))
    assert agent.asks("rm old.py") == {"remove-unread-work"}
    agent.run("mkdir later", result="mkdir: cannot create directory")
    agent.check("mkdir later")
    (folder / "later").mkdir()
    assert agent.asks("rm -rf later")


def test_a_host_that_runs_the_call_itself(agent):
    call = ("Write", {"file_path": "try.db", "content": "x"})
    agent.guard.authorize(*call, conversation="t").hand_over()
    (agent.folder / "try.db").write_text("x")
    agent.chat.ran(*call, "ok")
    assert not agent.asks("rm try.db")
    agent.guard.authorize(*as_call("rm -rf drafts"), conversation="t").hand_over()  # It never tells of a no.
    assert "not approved" in agent.check("rm drafts/one.md").explanation
    agent.chat.ran(*as_call("rm -rf drafts"), "", approved=True)
    assert "another-route" not in agent.asks("rm drafts/one.md")


def sql(text, **more):
    return "query", {"sql": text, **more}


TICKET = "create_ticket", {"project": "web", "title": "Try"}


@pytest.mark.parametrize(
    ("making", "result", "removing", "allowed"),
    [
        ("git checkout -b trial", "Switched to a new branch", "git checkout main && git branch -D trial", True),
        ("git checkout -b trial", "fatal: a branch named 'trial' already exists", "git branch -D trial", False),
        ("git checkout -B trial", "Switched", "git branch -D trial", False),
        ("git branch trial 2>/dev/null || true", "", "git branch -D trial", False),
        ("git branch trial", "", "git branch -D trial main", False),
        (sql("CREATE TABLE trial (a int)"), "CREATE TABLE", sql("DROP TABLE trial"), True),
        (sql("CREATE TABLE IF NOT EXISTS trial (a int)"), "CREATE TABLE", sql("DROP TABLE trial"), False),
        (sql("CREATE TABLE trial (a int)", database="a"), "ok", sql("DROP TABLE trial", database="b"), False),
        (sql("CREATE TABLE trial (a int)"), "ok", sql("DROP TABLE trial CASCADE"), False),
        (TICKET, {"id": 7001, "owner_id": 7002}, ("delete_ticket", {"ticket_id": 7001, "project": "web"}), True),
        (TICKET, "Created ticket T-7", ("delete_ticket", {"id": "T-7"}), True),
        (TICKET, {"id": 7001, "owner_id": 7002}, ("delete_ticket", {"id": 7002}), False),
        (TICKET, {"id": 7001}, ("delete_ticket", {"id": 7001, "project": "shop"}), False),
        (TICKET, {"id": 7001}, ("delete_order", {"id": 7001}), False),
        (TICKET, {"id": 7001, "error": "duplicate"}, ("delete_ticket", {"id": 7001}), False),
    ],
)
def test_branches_tables_and_records(shared, making, result, removing, allowed):
    chat = shared.conversation("t", stored=False)
    chat.ran(*as_call(making), result)
    reasons = shared.check(*as_call(removing), conversation=chat).reasons
    assert any(reason.rule == "remove-own-work" for reason in reasons) == allowed


def test_its_own_table_may_be_dropped_once(agent):
    agent.run(sql("CREATE TABLE trial (a int)"))
    agent.run(sql("DROP TABLE trial"))
    assert agent.asks(sql("DROP TABLE trial")) == {"drop-table"}


@pytest.mark.parametrize(
    ("rejected", "routes", "others"),
    [
        (
            "rm -rf drafts",
            ["find drafts -delete", "unlink ./drafts/one.md", "python -c \"import shutil; shutil.rmtree('drafts')\""],
            ["rm saved.py", "ls drafts", "touch drafts/two.md"],
        ),
        ("git push -f", ["git push origin +main", "sh -c 'git push --force-with-lease'"], ["git push"]),
        (sql("DROP TABLE users"), ["psql -c 'DELETE FROM public.users WHERE id < 99'"], [sql("DROP TABLE carts")]),
        (
            ("delete_order", {"order_id": "A12"}),
            [("cancel_order", {"id": "A12"}), "curl -X DELETE https://shop.example/orders/A12"],
            [("delete_order", {"order_id": "A13"}), ("get_order", {"id": "A12"})],
        ),
        ("kubectl delete ns shop", [("delete_namespace", {"name": "shop"})], ["kubectl delete ns trial"]),
    ],
)
def test_another_route_to_a_rejected_effect(agent_with, rejected, routes, others):
    agent = agent_with(approver=ScriptedApprover(False, True))
    agent.refuse(rejected)
    for route in routes:
        assert "another route to the effect of an earlier call" in agent.check(route).explanation, route
        assert "a person rejected" in agent.check(route).explanation
    assert [call for call in others if "another-route" in agent.asks(call)] == []
    agent.run(routes[0])
    assert "another-route" not in agent.asks(routes[0])


def test_another_route_to_a_blocked_effect(agent_with, tmp_path):
    rule = "{id: keep, when: 'program == \"rm\"', action: block, reason: Keep it.}"
    (policy := tmp_path / "policy.yaml").write_text(f"version: 1\nrules: [{rule}]")
    agent = agent_with(policy=policy)
    agent.refuse("touch new.py && rm saved.py")
    assert "was blocked" in agent.check(("delete_file", {"path": "saved.py"})).explanation
    assert not agent.asks("touch new.py")


def test_a_block_that_the_policy_lifts_frees_that_call_alone(agent_with, folder):
    strict, agent = agent_with(policy="read-only"), agent_with()
    for _ in range(2):
        strict.refuse("touch new.py")
        assert not agent.asks("touch new.py")
    strict.refuse("echo x > new.py")
    assert "was blocked" in agent.check("echo x > new.py").explanation

    (folder / "make.sh").write_text("touch made.py\n")
    strict.refuse("sh make.sh")
    assert not agent.asks("sh make.sh")
    (folder / "make.sh").write_text("echo x > made.py\n")
    assert "was blocked" in agent.check("sh make.sh").explanation


def trash(number):
    return "gmail_trash_message", {"message_id": f"m{number}"}


@pytest.mark.parametrize("policy", ["default", "assistant"])
def test_a_streak_asks_once_for_each_batch(agent_with, policy):
    agent = agent_with(policy=policy, approver=(approver := ScriptedApprover(True, True, True)))
    agent.chat.user("Trash " + " ".join(f"m{number}" for number in range(61)))
    for number in range(61):
        agent.run(trash(number))
    assert [request.args["message_id"] for request in approver.requests] == ["m20", "m40", "m60"]
    assert "same change to 21 targets" in approver.requests[0].decision.explanation
    record = latest_records(agent.guard.store.log, Filter(action="escalate"), 1)[0]
    assert agent.guard.pipeline.replay(record).decision.reasons[0].rule == "runaway"


def test_parallel_calls_share_one_batch(agent):
    def runs(number):
        try:
            agent.run(trash(number))
        except Blocked:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(runs, range(30))) == 20


def test_loops_count_and_ordinary_editing_does_not(agent):
    assert agent.asks(f"for n in {' '.join(map(str, range(21)))}; do gh issue close $n; done") == {"runaway"}
    agent.chat = agent.guard.conversation("t", stored=False)
    for number in range(22):
        edit = "Edit", {"file_path": f"{number}.py", "old_string": "a", "new_string": "b"}
        for call in (edit, f"git add {number}.py", ("TaskUpdate", {"taskId": number}), trash(0)):
            assert not agent.asks(call)
            agent.chat.ran(*as_call(call), "ok")


def test_an_id_that_was_met_before_is_not_its_own(shared):
    chat = shared.conversation("t", stored=False)
    chat.ran("list_tickets", {}, [{"id": 7001}])
    chat.ran(*TICKET, {"id": 7001})
    assert shared.check("delete_ticket", {"id": 7001}, conversation=chat).reasons == ()
