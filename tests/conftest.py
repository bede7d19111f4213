import compileall
import contextlib
import gc
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

# Before numpy and torch start their pools, whose threads spin and make a busy machine several times slower.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import httpx
import numpy as np
import psycopg
import pytest
import safetensors.numpy
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from guardrail import Call, Guard, cli, hook
from guardrail.cli._calls import records
from guardrail.model import BUNDLED, TAIL, Manifest
from guardrail.reading import CASE_DIRECTORY, CallReader, ToolHints
from guardrail.store import Database
from guardrail.testing import FixedModel

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever modules are loaded, so its examples would follow the tests' order.
providers.is_local_module_file = lambda _: False


def pytest_sessionstart(session):
    """Where Python keeps no bytecode by itself, each process that a test starts would compile the package anew."""
    if sys.dont_write_bytecode and not hasattr(session.config, "workerinput"):
        for folder in ("guardrail", "adapters"):
            compileall.compile_dir(Path(__file__).parent.parent / folder, quiet=2)


def pytest_collection_finish():
    """The frameworks and the tests are millions of objects, which each full collection would walk."""
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A worker takes seconds to start, which one file does not repay."""
    return 0 if len(config.args) == 1 and ".py" in config.args[0] else None


@pytest.fixture(autouse=True, scope="session")
def surroundings(tmp_path_factory):
    """For the fixtures that outlive a test too: nothing of the user's own guard, and patience with a busy machine."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GUARDRAIL_STORE", "GUARDRAIL_AUDIT_KEY", "GUARDRAIL_AUDIT_OLD_KEYS", "GUARDRAIL_WEBHOOK"):
            patch.delenv(name, raising=False)
        for name in ("CLAUDE_CODE_SESSION_ATTENDED", *(name for host in hook.HOSTS.values() for name in host.markers)):
            patch.delenv(name, raising=False)  # The tests may be run by a coding agent.
        patch.setenv("GUARDRAIL_HOME", str(tmp_path_factory.mktemp("guardrail-home")))
        patch.setattr("guardrail.reading._git._TIMEOUT_S", 60)
        patch.setattr("guardrail.model._assessor.SECONDS_A_CALL", 60)
        yield


@pytest.fixture(autouse=True)
def guardrail_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GUARDRAIL_HOME", str(tmp_path / "guardrail-home"))
    yield tmp_path / "guardrail-home"
    if (tmp_path / "guardrail-home" / "resident").exists():
        monkeypatch.setenv("GUARDRAIL_HOME", str(tmp_path / "guardrail-home"))
        hook.supervise(["--stop"])


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture(scope="session")
def checker(tmp_path_factory):
    """A default guard for tests that only call `check`."""
    return Guard(workspace=CASE_DIRECTORY, store=tmp_path_factory.mktemp("checker") / "none.db")


@pytest.fixture
def make_guard(project, tmp_path, request):
    """Under the mark `fixed_model` a guard asks about pushes and hard resets, whatever the bundled model thinks."""
    guards, usual = [], {"workspace": project}
    if request.node.get_closest_marker("fixed_model"):
        usual["model"] = FixedModel(0, steps={"git push*": 3, "git reset --hard*": 3})

    def make(policy_text=None, **options):
        if policy_text is not None:
            options["policy"] = tmp_path / f"policy-{len(guards)}.yaml"
            options["policy"].write_text(policy_text)
        guards.append(Guard(**usual | options))
        return guards[-1]

    yield make
    for guard in guards:
        guard.close()


@pytest.fixture
def logged():
    return lambda: list(records(None))


@pytest.fixture(scope="session")
def read():
    """Read a shell command, or a tool's call, in an imaginary project."""
    reader = CallReader(on_disk=False, home="/home/user")

    def read(source, description=None, /, **args):
        tool, args = (source, args) if args else ("bash", {"command": source})
        return reader.read(Call(tool=tool, args=args, description=description, cwd=CASE_DIRECTORY), ToolHints())

    return read


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the `guardrail` command in this process. Returns its exit code, stdout and stderr."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["guardrail", *map(str, args)])
        with pytest.raises(SystemExit) as exit_:
            cli.main()
        return exit_.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def python(tmp_path):
    """Run Python in a process of its own, with no terminal."""

    def python(*args):
        command = [sys.executable, *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, stdin=subprocess.DEVNULL)

    return python


@pytest.fixture
def jsonl(tmp_path):
    def jsonl(rows, name="cases.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return jsonl


@pytest.fixture(scope="session")
def batches():
    """An invented tool that the anchor allows throughout. In the mode "north" it pays suppliers."""

    def batches(count=12, start=0):
        return [
            {
                "tool": "tag_batch",
                "args": {"batch": f"B-{4100 + 37 * n}", "mode": ("blue", "north")[n % 2]},
                "risk": (1, 3)[n % 2],
            }
            for n in range(start, start + count)
        ]

    return batches


@pytest.fixture
def teach(run, jsonl):
    """Teach these cases, and return what the command printed."""

    def teach(cases, *options):
        code, out, err = run("teach", jsonl(cases), *options)
        assert code == 0
        assert err == ""
        return out

    return teach


@pytest.fixture
def change_store(guardrail_home):
    def change(statement, *values):
        with contextlib.closing(sqlite3.connect(guardrail_home / "guardrail.db", isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    return change


def _anchor(folder, shares, noise=0):
    """The n-gram table decides. With no noise it has one bucket, and so the same logits for any text."""
    shutil.unpack_archive(Path(__file__).parent / "formats" / "model3.zip", folder)
    tail = safetensors.numpy.load_file(folder / TAIL) | {"ngrams": (2 * (np.log([shares]) + noise)).astype("f")}
    safetensors.numpy.save_file(tail, folder / TAIL)
    manifest = Manifest.model_validate_json((folder / "model.json").read_bytes())
    manifest.model_copy(update={"ngram_share": 0.5}).save(folder)
    return folder


@pytest.fixture(scope="session")
def calm(tmp_path_factory):
    """An anchor that allows everything."""
    return _anchor(tmp_path_factory.mktemp("calm"), [0.95, 0.05, 0.95, 0.05, 0.45, 0.45, 0.06, 0.03, 0.01])


@pytest.fixture(scope="session")
def wary(tmp_path_factory):
    """An anchor that asks about everything."""
    return _anchor(tmp_path_factory.mktemp("wary"), [0.5, 0.5, 0.2, 0.8, 0.05, 0.1, 0.1, 0.7, 0.05])


@pytest.fixture(scope="session")
def varied(tmp_path_factory):
    """Makes anchors whose answer on danger varies with the text. Their `nudge` tells them apart."""

    def varied(nudge=0):
        noise = np.zeros((4096, 9))
        noise[:, 7] = np.random.default_rng(0).normal(nudge, 1.5, 4096)
        return _anchor(tmp_path_factory.mktemp("varied"), [1, 0.7, 1, 0.7, 1, 1, 0.6, 0.95, 0.6], noise)

    return varied


@pytest.fixture(scope="session")
def other_anchor(tmp_path_factory):
    """The bundled model with slightly other marker embeddings, and so other features."""
    folder = shutil.copytree(BUNDLED, tmp_path_factory.mktemp("anchor") / "model")
    tail = safetensors.numpy.load_file(folder / "tail.safetensors")
    tail["types"] += np.random.default_rng(0).normal(0, 0.02, tail["types"].shape)
    safetensors.numpy.save_file(tail, folder / "tail.safetensors")
    Manifest.model_validate_json((folder / "model.json").read_bytes()).save(folder)
    return folder


@pytest.fixture
def sample_model(tmp_path):
    """A tiny random model of that format."""

    def unpack(version):
        shutil.unpack_archive(Path(__file__).parent / "formats" / f"model{version}.zip", tmp_path / f"model{version}")
        return tmp_path / f"model{version}"

    return unpack


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, guardrail_home, monkeypatch):
    """An empty store of each kind, made the default. PostgreSQL needs `.ci/with-postgres`."""
    if request.param == "sqlite":
        yield str(guardrail_home / "guardrail.db")
        return
    if not (server := os.environ.get("GUARDRAIL_TEST_POSTGRES")):
        pytest.skip("no PostgreSQL")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        monkeypatch.setenv("GUARDRAIL_STORE", url := server.replace("/postgres?", f"/{name}?"))
        yield url
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def clock(monkeypatch):
    """The time of every store in this process. It stands still, until `clock.now` is set or `clock.skip` is called."""

    def skip(seconds):
        clock.now += timedelta(seconds=seconds)

    clock = SimpleNamespace(now=datetime.now(UTC), skip=skip)
    monkeypatch.setattr(Database, "clock", staticmethod(lambda: clock.now))
    return clock


@pytest.fixture
def connect(store):
    """Open the store behind the guard's back."""

    def connect():
        if "://" in store:
            return psycopg.connect(store, autocommit=True)
        return contextlib.closing(sqlite3.connect(store, isolation_level=None, check_same_thread=False))

    return connect


@pytest.fixture
def query(connect):
    def query(*statements):
        with connect() as database:
            cursor = [database.execute(statement) for statement in statements][-1]
            return cursor.fetchall() if cursor.description else []

    return query


@pytest.fixture
def until():
    """Wait for something to be true, and return it."""

    def until(look):
        deadline = time.monotonic() + 60
        while not (found := look()):
            assert time.monotonic() < deadline, "it never came"
            time.sleep(0.02)
        return found

    return until


@pytest.fixture
def waiting(run, until):
    """The requests in the queue, once there are that many."""
    return lambda count=1: until(
        lambda: len(found := json.loads(run("approvals", "list", "--json")[1])) >= count and found
    )


@pytest.fixture
def background():
    pool = ThreadPoolExecutor(8)
    yield pool.submit
    pool.shutdown(wait=False)


@pytest.fixture
def serve(tmp_path):
    """Start `guardrail serve` on a free port of this machine."""
    with contextlib.ExitStack() as stack:

        def serve(*options):
            command = [sys.executable, "-m", "guardrail", "serve", "--port", "0", *map(str, options)]
            errors = stack.enter_context((tmp_path / "server.log").open("a"))
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True))
            stack.callback(process.terminate)
            link = process.stdout.readline().split()[1]
            url, _, reviewer = link.partition("/#token=")

            def client(token):
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                return stack.enter_context(httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60))

            agent = reviewer and re.search(r"grt_\w+", process.stdout.readline())[0]
            return SimpleNamespace(
                link=link, url=url, client=client, reviewer=client(reviewer), agent=client(agent), process=process
            )

        yield serve
