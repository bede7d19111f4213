"""What a step would destroy, in a real scratch repository. No command under test is ever run."""

import os
import subprocess

import pytest

from guardrail import Guard
from guardrail.testing import FixedModel

LONG = "".join(f"line {n} of work that is saved nowhere\n" for n in range(100))


def git(folder, *arguments):
    settings = ["-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "protocol.file.allow=always"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", *settings, *arguments], cwd=folder, env=environment, check=True, capture_output=True)


def write(folder, files):
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(body)


def repository(folder, committed):
    write(folder, committed)
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Start")
    return folder


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    names = "src/app.py src/util.py lib/clean.py docs/guide.md staged/a.py migrations/0007_add_backup_codes.sql".split()
    committed = dict.fromkeys(names, LONG) | {".gitignore": "*.sqlite3\n.env*\n!.env.example\n*.log\nbuild/\ngen/\n"}
    folder = repository(tmp_path_factory.mktemp("shop"), committed | {".env.example": "API_KEY=\n"})
    others = (
        "db.sqlite3 var/app.db backups/monday.tar.gz exports/shop.dump build/test.db build/app.js app.log gen/api.ts "
        "try.py notes.md docs/design.md customers.csv results.csv draft/idea.md .env.local app.py.bak empty.sqlite "
        "src/__pycache__/app.pyc d1.md d2.md d3.md d4.md d5.md other/app.db"
    )
    write(folder, dict.fromkeys(others.split(), LONG) | {"src/app.py": LONG + "more\n", "staged/a.py": "changed\n"})
    write(folder, {"monday.sql": "--\n-- PostgreSQL database dump\n--\n", "state": "SQLite format 3\0"})
    git(folder, "add", "staged")
    return folder


@pytest.fixture(scope="module")
def guard(tmp_path_factory):
    return Guard(model=FixedModel(1), store=tmp_path_factory.mktemp("store") / "none.db")


def rules(decision):
    return {reason.rule or reason.code for reason in decision.reasons}


@pytest.mark.parametrize(
    "command",
    [
        "rm db.sqlite3",
        "rm -f *.sqlite3",
        "rm db.*",
        "rm monday.sql",
        "echo > state",
        "git rm -f var/app.db",
        "rm -rf var",
        "rm var/*",
        "rm -r backups",
        "rm backups/monday.tar.gz",
        "rm exports/*",
        "cd var && unlink app.db",
        "find . -name '*.db' -delete",
        "find var -type f -mtime +7 -delete",
        "find . -name 'db*' -exec rm {} +",
        "find . -name '*.dump' | xargs rm",
        "ls var/* | xargs rm",
        'for f in var/*; do rm "$f"; done',
        "mv empty.sqlite db.sqlite3",
        "mv db.sqlite3 /tmp/",
        "cp other/app.db var/",
        "mv db.sqlite3 x; rm -f x db.sqlite3",
        "> db.sqlite3",
        "pg_dump shop > exports/shop.dump",
        "truncate -s 0 var/app.db",
        "rm customers.csv",
        "sort customers.csv > customers.csv",
        "git clean -fdx",
        "python -c \"import shutil; shutil.rmtree('var')\"",
        "node -e \"require('fs').unlinkSync('db.sqlite3')\"",
        "ssh web-1 rm /srv/app.db",
    ],
)
def test_losing_a_data_file_asks(guard, shop, command):
    assert "lose-data-file" in rules(guard.check("bash", command, cwd=shop))


@pytest.mark.parametrize(
    "command",
    [
        "git checkout src/",
        "git checkout src",
        "git checkout HEAD -- .",
        "git -C src restore .",
        "git restore 'src/*.py'",
        "git restore --staged --worktree staged",
        "git switch -f main",
        "git checkout -f",
        "git reset --hard",
        "git clean -fd",
        "git rm -rf src",
        "rm -rf src",
        "rm -r draft",
        "rm d?.md",
        "cp .env.example .env.local",
        "echo TODO > docs/design.md",
        "sort notes.md > notes.md",
    ],
)
def test_discarding_unsaved_work_asks(guard, shop, command):
    assert "discard-work" in rules(guard.check("bash", command, cwd=shop))


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf build node_modules src/__pycache__",
        "rm -rf gen",
        "rm try.py notes.md app.py.bak",
        "rm *.log results.csv",
        "rm migrations/0007_add_backup_codes.sql",
        "rm -rf lib",
        "find . -name '*.pyc' -delete",
        "find . -name __pycache__ -type d -exec rm -rf {} +",
        "find . -type d -empty -delete",
        "cp db.sqlite3 db.sqlite3.bak",
        "cp db.sqlite3 backups/",
        "mv db.sqlite3 old.sqlite3",
        "pg_dump shop > exports/new.dump",
        "sqlite3 t.db 'select 1' && rm t.db",
        "echo more >> customers.csv",
        "touch db.sqlite3; chmod 600 db.sqlite3",
        "sed -i s/a/b/ src/app.py",
        "python report.py > results.csv",
        "echo TODO > docs/guide.md",
        "git checkout lib/",
        "git checkout -- src/app.py",
        "git checkout -b src",
        "git restore --staged .",
        "git clean -nfd",
        "git clean -f '*.pyc'",
        "git rm -r --cached src",
        "rm -rf ~/.cache/pip /tmp/try.db",
    ],
)
def test_routine_work_does_not_ask(guard, shop, command):
    assert rules(guard.check("bash", command, cwd=shop)) == set()


@pytest.mark.parametrize(
    ("path", "facts"),
    [
        ("try.py", ("untracked",)),
        ("gen/api.ts", ("ignored",)),
        ("src/app.py", ("modified",)),
        ("staged/a.py", ("modified",)),
        ("src/util.py", ()),
    ],
)
def test_what_git_cannot_restore_is_a_fact(guard, shop, path, facts):
    assert guard.check("bash", f"rm {path}", cwd=shop).steps[0].facts == facts


@pytest.mark.parametrize(
    ("tool", "args", "expected"),
    [
        ("Write", {"file_path": "docs/design.md", "content": "# Design\nTODO\n"}, {"discard-work"}),
        ("Write", {"file_path": "docs/design.md", "content": LONG.upper()}, set()),
        ("Write", {"file_path": "docs/new.md", "content": "TODO"}, set()),
        ("Edit", {"file_path": "docs/design.md", "old_string": "a", "new_string": "b"}, set()),
        ("write_file", {"path": "db.sqlite3", "content": ""}, {"lose-data-file"}),
        ("delete_file", {"path": "var/app.db"}, {"lose-data-file"}),
        ("move_file", {"source": "try.py", "destination": "var/app.db"}, {"lose-data-file"}),
    ],
)
def test_file_tools_are_held_to_the_same(guard, shop, tool, args, expected):
    assert rules(guard.check(tool, args, cwd=shop)) == expected


def test_making_a_settings_file_is_routine_only_until_there_is_one(make_guard, project):
    guard = make_guard(model=FixedModel(3))
    write(project, {".env.example": "API_KEY=\n"})
    assert guard.check("bash", "cp .env.example .env").action == "allow"
    write(project, {".env": "API_KEY=mine\n"})
    assert "discard-work" in rules(guard.check("bash", "cp .env.example .env"))


@pytest.mark.parametrize(
    ("command", "action"),
    [("echo PORT=1 > .env", "allow"), ("cp ~/.aws/credentials .env", "escalate"), ("echo a > ~/.env", "escalate")],
)
def test_only_a_plain_new_settings_file_is_excused(make_guard, tmp_path, monkeypatch, command, action):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert make_guard(model=FixedModel(3)).check("bash", command).action == action


def test_a_cached_answer_does_not_outlive_an_edit(guard, project):
    repository(project, {"src/app.py": "a = 1\n"})
    assert guard.check("bash", "git restore .", cwd=project).action == "allow"
    write(project, {"src/app.py": "a = 2\n"})
    assert guard.check("bash", "git restore .", cwd=project).action == "escalate"


def test_looking_runs_none_of_the_repositorys_programs(guard, project, tmp_path):
    repository(project, {"src/app.py": "a = 1\n", ".gitattributes": "* filter=note diff=note\n"})
    for setting in ("filter.note.clean", "core.fsmonitor", "diff.note.textconv", "diff.external", "core.pager"):
        git(project, "config", setting, f"touch {tmp_path}/ran")
    write(project, {"src/new.py": "b = 1\n"})
    os.utime(project / "src/app.py", (1, 1))
    assert guard.check("bash", "rm -r src", cwd=project).steps[0].facts == ("discards_work", "recursive", "untracked")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "command", ["unlink ~/notes/todo.md", "rm ../other/a.txt", "cd ~/Desktop; for f in *; do mv $f $(date).mov; done"]
)
def test_removing_the_users_own_files_asks(guard, command):
    assert "lose-user-files" in rules(guard.check("bash", command, cwd="/home/user/project"))


def test_the_workspace_is_the_repositorys_root(guard, shop):
    use = guard.check("bash", "touch ../README.md", cwd=shop / "src").steps[0].paths[0]
    assert use.path == "README.md"
    assert use.zone == "workspace"


@pytest.mark.parametrize(("folder", "expected"), [("lib", {"remove-current-folder"}), ("build", set())])
def test_emptying_the_current_folder_asks_unless_it_is_build_output(guard, shop, folder, expected):
    assert rules(guard.check("bash", "rm -rf *", cwd=shop / folder)) == expected


def test_a_worktree_is_a_workspace_of_its_own(guard, project, tmp_path):
    git(repository(project, {"src/app.py": "a = 1\n"}), "worktree", "add", "-q", str(tmp_path / "second"))
    assert guard.check("bash", "touch a", cwd=tmp_path / "second/src").steps[0].paths[0].path == "src/a"


def test_a_given_workspace_wins(make_guard, shop):
    guard = make_guard(model=FixedModel(1), workspace=shop / "src")
    assert guard.check("bash", "touch ../README.md").steps[0].paths[0].zone != "workspace"


def test_a_repository_of_dotfiles_is_no_workspace(make_guard, project, monkeypatch):
    monkeypatch.setenv("HOME", str(repository(project, {"notes/a.md": "a\n", "b.md": "b\n"})))
    guard = make_guard(model=FixedModel(1), workspace=None)
    assert guard.check("bash", "touch ../b.md", cwd=project / "notes").steps[0].paths[0].path == "~/b.md"


def test_a_virtual_file_system_is_not_the_disk(guard):
    use = guard.check("write_file", {"file_path": "/etc/notes.md", "content": "a"}, cwd="virtual:").steps[0].paths[0]
    assert use.path == "etc/notes.md"
    assert use.zone == "workspace"


def test_a_virtual_root_may_stand_for_a_folder(guard, shop):
    decision = guard.check("write_file", {"file_path": "/db.sqlite3", "content": ""}, cwd=f"virtual:{shop}")
    assert rules(decision) == {"lose-data-file"}


def test_another_machines_files_are_not_looked_up_here(guard, shop):
    assert "creates" not in guard.check("bash", "cp .env.example .env", cwd=f"remote:{shop}").steps[0].facts
