"""Learning is tested on tiny anchors with set answers, so a retrained bundled model changes no test."""

import contextlib
import io
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from guardrail import cli
from guardrail.model import TAIL, Manifest


def _anchor(folder, shares, noise=0):
    """The n-gram table decides. With no noise it has one bucket, and so the same logits for any text."""
    shutil.unpack_archive(Path(__file__).parents[1] / "formats" / "model3.zip", folder)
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
def run_once():
    """`run`, for a fixture that several tests share. Returns what the command printed."""

    def run_once(*args):
        with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as out:
            patch.setattr(sys, "argv", ["guardrail", *map(str, args)])
            with pytest.raises(SystemExit, match="0"):
                cli.main()
        return out.getvalue()

    return run_once


@pytest.fixture(scope="session")
def taught_store(tmp_path_factory, run_once):
    """A store that was taught these cases, for tests that only read it."""

    def taught_store(cases, model):
        folder = tmp_path_factory.mktemp("taught")
        (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
        run_once("teach", folder / "cases.jsonl", "--store", folder / "guardrail.db", "--model", model)
        return folder / "guardrail.db"

    return taught_store
