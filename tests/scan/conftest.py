import json

import pytest


@pytest.fixture
def scan(run):
    def scan(*arguments):
        code, out, err = run("scan", *arguments, "--json")
        assert code == 0, err
        return list(map(json.loads, out.splitlines()))

    return scan


@pytest.fixture
def policy(tmp_path):
    def policy(text):
        (tmp_path / "team.yaml").write_text(f"version: 1\nextends: default\n{text}")
        return "--policy", tmp_path / "team.yaml"

    return policy
