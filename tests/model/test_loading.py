"""What is loaded, when, and how often."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from guardrail import Guard, ModelError
from guardrail.model import Manifest, shared_model
from guardrail.testing import FixedModel

FILES = ["lower.onnx", "upper.onnx", "tail.safetensors", "tokenizer.json", "model.json"]
PRELUDE = "import os, sys; from guardrail import Guard, Question; from guardrail.testing import FixedModel\n"


@pytest.fixture
def folder(sample_model):
    return sample_model(3)


@pytest.fixture
def printed(python):
    def printed(program):
        done = python("-c", program)
        assert done.stderr == ""
        return done.stdout.split()

    return printed


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_fails_at_construction_even_after_a_good_load(folder, name):
    Guard(model=folder)
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ModelError, match=name):
        Guard(model=folder)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_fails_at_construction_even_after_a_good_load(folder, name):
    Guard(model=folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=name):
        Guard(model=folder)


@pytest.mark.parametrize("version", [2, 4])
def test_a_model_of_another_format_is_refused(folder, version):
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | {"format": version}))
    with pytest.raises(ModelError, match="not a model that this release reads: format"):
        Guard(model=folder)


def test_guards_made_at_once_share_one_model(folder):
    with ThreadPoolExecutor(4) as pool:
        guards = list(pool.map(lambda _: Guard(model=folder), range(4)))
    assert {guard.pipeline.assessor.model for guard in guards} == {shared_model(folder)}


def test_a_retrained_folder_serves_new_guards_and_leaves_old_ones_alone(folder):
    old = Guard(model=folder)
    before = old.check("bash", "ls").model_revision
    manifest = Manifest.model_validate_json((folder / "model.json").read_bytes())
    manifest.model_copy(update={"temperatures": (2, 2, 2)}).save(folder)
    assert Guard(model=folder).check("bash", "ls").model_revision != before
    shutil.rmtree(folder)
    assert old.check("bash", "pwd").model_revision == before


def test_a_child_forked_while_another_thread_loads_can_load_too(folder, printed):
    program = f"""{PRELUDE}
import signal, threading, warnings
from guardrail.model import LocalModel
warnings.simplefilter("ignore")  # Newer Pythons warn of a fork with threads.
inside, load = threading.Event(), LocalModel.__init__
LocalModel.__init__ = lambda *_: (inside.set(), threading.Event().wait())
threading.Thread(target=Guard, daemon=True).start()
inside.wait()
LocalModel.__init__ = load
if not os.fork():
    signal.alarm(120)
    os._exit(0 if Guard(model={str(folder)!r}).check("bash", "ls").assessment else 1)
print(os.wait()[1])"""
    assert printed(program) == ["0"]


@pytest.mark.parametrize(
    "work",
    [
        "guard = Guard(model=FixedModel()); guard.check('bash', 'ls')"
        "; guard.ask('ls', {'destructive': Question(type='noul', instructions='Is it?')})",
        "Guard(model='https://models.example.com')",
    ],
)
def test_a_fixed_or_remote_model_loads_no_runtime(printed, work):
    assert {"onnxruntime", "numpy", "tokenizers"}.isdisjoint(printed(f"{PRELUDE}{work}; print(*sys.modules)"))


def test_beside_a_fixed_model_the_trunk_is_loaded_for_the_first_step_that_has_an_expert(printed, teach, batches):
    teach(batches())
    program = f"""{PRELUDE}guard = Guard(model=FixedModel())
for tool, args in ("bash", "ls"), ("tag_batch", dict(batch="B-9", mode="north")):
    print(guard.check(tool, args).action, "onnxruntime" in sys.modules)"""
    assert printed(program) == ["allow", "False", "escalate", "True"]


def test_the_runtime_keeps_no_telemetry(printed, tmp_path, monkeypatch):
    """With telemetry on, its import writes a device id and a queue of events to the user's cache."""
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert printed(f"{PRELUDE}print(Guard().check('bash', 'ls').action)") == ["allow"]
    assert list(home.rglob("*")) == []


@pytest.mark.parametrize(
    ("chosen", "first", "expected"),
    [
        (None, "", ["started:1", "disabled"]),
        ("", "", ["started:1", "disabled"]),
        (None, "import onnxruntime", ["started:None", "disabled"]),
        ("0", "", ["started:0"]),
    ],
)
def test_telemetry_is_off_unless_the_user_has_chosen(printed, tmp_path, monkeypatch, chosen, first, expected):
    (tmp_path / "onnxruntime.py").write_text(
        "import os\nprint(f\"started:{os.environ.get('ORT_DISABLE_TELEMETRY')}\")\n"
        "def disable_telemetry_events(): print('disabled')"
    )
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    if chosen is not None:
        monkeypatch.setenv("ORT_DISABLE_TELEMETRY", chosen)
    assert printed(f"{first}\nfrom guardrail.model import quiet_runtime; quiet_runtime()") == expected


@pytest.mark.parametrize("model", [FixedModel, 5])
def test_what_is_no_model_is_refused_by_name(model):
    with pytest.raises(ModelError, match="model: expected a folder"):
        Guard(model=model)


def test_an_infinite_temperature_is_refused(folder):
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | {"temperatures": [1, 1, float("inf")]}))
    with pytest.raises(ModelError, match="temperatures"):
        Guard(model=folder)
