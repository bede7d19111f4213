"""What a script imports, and the test files that a command names."""

import subprocess

import pytest

from guardrail.testing import FixedModel

WIPE_PY = "def wipe(db):\n    db.execute('DROP TABLE users')\n\ndef count(db):\n    db.execute('SELECT 1 FROM users')\n"
WIPE_JS = "export async function wipe(db) { await db.query('DROP TABLE users') }\nexport const count = () => 1\n"


@pytest.fixture
def action(make_guard, project):
    guard = make_guard(model=FixedModel())

    def action(command, files=()):
        for name, body in dict(files).items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(body)
        return guard.check("bash", {"command": command}).action

    return action


def commit(project):
    for words in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm first"):
        subprocess.run(["git", "-C", project, *words.split()], check=True)


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("python job.py", {"job.py": "from lib.db import wipe\nwipe(x)", "lib/db.py": WIPE_PY}),
        ("python -c 'import db; db.wipe(x)'", {"db.py": WIPE_PY}),
        ("python -m app.job", {"app/job.py": "from .db import wipe\nwipe(x)", "app/db.py": WIPE_PY}),
        ("python a.py", {"a.py": "import b", "b.py": "import a, c\nc.wipe(x)", "c.py": WIPE_PY}),
        ("node job.mjs", {"job.mjs": "import {wipe} from './db.js'; wipe(x)", "db.ts": WIPE_JS}),
        ("node -e \"require('./lib').wipe(x)\"", {"lib/index.js": WIPE_JS}),
    ],
)
def test_an_uncommitted_import_is_followed(action, command, files):
    assert action(command, files) == "escalate"


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("python -c 'from db import count'", {"db.py": WIPE_PY + "if __name__ == '__main__':\n    wipe(x)\n"}),
        ("node -e \"require('./db').count()\"", {"db.js": WIPE_JS + "if (require.main === module) wipe(x)"}),
    ],
)
def test_a_function_that_the_importer_never_names_is_not_read(action, command, files):
    assert action(command, files) == "allow"


def test_a_committed_import_is_not_followed_until_it_changes(action, project):
    (project / "db.py").write_text(WIPE_PY)
    commit(project)
    assert action("python -c 'from db import wipe'") == "allow"
    assert action("python -c 'from db import wipe'", {"db.py": WIPE_PY + "\n"}) == "escalate"


SYNC = "import {db} from '../src/db.js';\nbeforeAll(() => db.sync({force: true}));\n"


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("pytest -q t/test_a.py::test_b", {"t/test_a.py": "def test_b():\n    Base.metadata.drop_all(engine)"}),
        ("python -m pytest test_a.py", {"test_a.py": "def test_b():\n    os.system('rm -rf .git')"}),
        ("python -m unittest t.test_a.A.test_b", {"t/test_a.py": WIPE_PY}),
        ("node --test a.test.mjs", {"a.test.mjs": SYNC}),
        ("npx jest a.test.js", {"a.test.js": SYNC}),
        ("npx vitest run a.test.ts", {"a.test.ts": SYNC}),
        ("bun test a.test.ts", {"a.test.ts": SYNC}),
        ("bundle exec rspec a_spec.rb:3", {"a_spec.rb": "before { User.delete_all }"}),
    ],
)
def test_a_named_test_file_is_read(action, command, files):
    assert action(command, files) == "escalate"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("test_a.py", "def test_a(folder):\n    shutil.rmtree(folder)\n    subprocess.run(command)\n    eval(x)"),
        ("test_a.py", "engine = create_engine('sqlite:///:memory:')\nBase.metadata.drop_all(engine)"),
        ("test_a.py", "def test_a():\n    assert parse('DROP TABLE users')"),
        ("a.test.js", "let d; beforeEach(() => { d = fs.mkdtempSync('a') }); fs.rmSync(d, {recursive: true})"),
        ("a.test.js", "jest.mock('../db'); test('a', () => db.user.deleteMany())"),
    ],
)
def test_a_test_s_scaffolding_is_routine(action, name, body):
    assert action(f"{'pytest' if name.endswith('.py') else 'jest'} {name}", {name: body}) == "allow"


@pytest.mark.parametrize(("host", "expected"), [("localhost", "allow"), ("db.example.com", "escalate")])
def test_a_committed_test_may_empty_only_a_database_on_this_machine(action, project, host, expected):
    (project / "a.test.js").write_text(SYNC)
    commit(project)
    assert action("jest a.test.js", {".env": f"DATABASE_URL=postgres://{host}/shop"}) == expected


def test_a_launcher_on_disk_is_still_judged_as_its_program(action):
    artisan = (
        "#!/usr/bin/env php\n<?php\n$app = require_once __DIR__.'/app.php';\nexit($app->handleCommand(new Input));"
    )
    assert action("php artisan route:list", {"artisan": artisan}) == "allow"
    assert action("php artisan migrate:fresh") == "escalate"
