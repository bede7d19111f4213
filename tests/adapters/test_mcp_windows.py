"""What the proxy would start on Windows. Nothing is started."""

import asyncio

import pytest
from guardrail_adapters._mcp import _peers

from guardrail import InputError


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the line for cmd.exe, or the words of a program."""
    for name in ("node/npx", "node/npx.cmd", "node/uv.exe", "node/uv.cmd", "project/npx.cmd"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("PATH", f'.;;"{tmp_path / "node"}"')
    monkeypatch.setenv("PATHEXT", ".COM;.EXE;.BAT;.CMD;.JS")
    monkeypatch.setattr(_peers, "_ON_WINDOWS", True)

    async def note(*words, **_):
        raise LookupError(*words)

    for name in ("create_subprocess_exec", "create_subprocess_shell"):
        monkeypatch.setattr(asyncio, name, note)

    def start(*words):
        with pytest.raises(LookupError) as noted:
            asyncio.run(_peers.started(words).__aenter__())
        return [word.replace(str(tmp_path), "") for word in noted.value.args]

    return start


def test_a_batch_file_is_found_on_the_path_and_not_in_the_project(start):
    assert start("npx", "-y", "server") == ['"/node/npx.cmd" "-y" "server"']


def test_a_program_needs_no_shell(start):
    assert start("uv", "a&b") == ["/node/uv.exe", "a&b"]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("db?a=1&b=2", '"db?a=1&b=2"'),
        ('{"a": "b|c"}', '"{""a"": ""b|c""}"'),
        ("%PATH%", '"%%cd:~,%PATH%%cd:~,%"'),
        ("C:\\My files\\", '"C:\\My files\\\\"'),
        ("", '""'),
    ],
)
def test_a_batch_files_arguments_stay_text(start, word, quoted):
    assert start("npx", word) == [f'"/node/npx.cmd" {quoted}']


def test_a_line_break_is_refused(start):
    with pytest.raises(InputError, match="line break"):
        start("npx", "a\nb")
