import os

import pytest

from guardrail import hook


@pytest.fixture(autouse=True)
def home(tmp_path, project, monkeypatch):
    """A scratch home, system and project: no test here may read or change the settings of a real host."""
    ours = ("CLAUDE_", "CODEX_", "GEMINI_", "COPILOT_", "OPENCODE_", "XDG_")
    for name in [name for name in os.environ if name.startswith(ours)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr("guardrail.hook.setup._places.system_folder", lambda *_: tmp_path / "system")
    monkeypatch.chdir(project)
    return tmp_path / "home"


@pytest.fixture
def settings_of(home):
    """A host's file in the scratch home, with this content if any is given."""

    def settings_of(name, content=None):
        file = home / hook.HOSTS[name].user_file.removeprefix("~/")
        if content is not None:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return settings_of
