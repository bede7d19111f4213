"""The manual's snippets run, its commands exist, and its links lead somewhere."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

import agents
import hosts
import numpy as np
import pytest
from fake_tools import make_tools
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState, StateGraph

from guardrail import Guard
from guardrail.model import BUNDLED, LocalModel
from guardrail.model.experts import Domain, Package

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUSH = [("bash", {"command": "git push --force origin main"})]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, language):
    return list(map(textwrap.dedent, re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)))


def readers_own(page, tools):
    """What a page takes its reader to have already."""
    if page.stem == "openai-agents":
        return {"model": hosts.openai_agent([], PUSH).model, "tools": [agents.function_tool(tools[0])]}
    if page.stem == "pydantic-ai":
        return {"model": hosts.pydantic_agent([], [], PUSH).model, "tools": tools}
    if page.stem == "training":
        shutil.copytree(BUNDLED, "runs/team/model")
    if page.stem == "routing":
        model, rng = LocalModel(), np.random.default_rng(0)
        Path("built/plain").mkdir(parents=True)
        for name in ("cloud", "storage"):
            shapes = {"a": (model.widths[0], 4), "b": (4, model.widths[1])}
            tensors = {part: rng.normal(0, 0.02, shape).astype("f") for part, shape in shapes.items()}
            about = Domain(name=f"domain:{name}", anchor=model.revision, text=name)
            Path(f"built/plain/{name}.safetensors").write_bytes(Package(about, tensors).content)
        return {"cases": [{"tool": "tidy", "args": {"n": n}, "risk": n % 2 * 3, "group": f"g{n}"} for n in range(40)]}
    graph = {"checkpointer": InMemorySaver(), "graph": StateGraph(MessagesState), "create_agent": create_agent}
    return {"model": hosts.scripted(PUSH), "tools": tools, "refund": lambda **_: None, **graph}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.stem)
def test_the_python_snippets_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / "team.yaml", tmp_path)
    names = readers_own(page, make_tools(tmp_path / "ran"))
    given = set(names)
    for block in blocks(page, "python"):
        exec(block, names)
    assert names.keys() - given - {"__builtins__"}


@pytest.mark.parametrize(
    "text",
    [block for page in PAGES for block in blocks(page, "yaml") if "operations: |" not in block],
    ids=lambda text: text[:12],
)
def test_the_policies_load(text, make_guard):
    assert make_guard(text).check("bash", "ls").policy_revision != Guard().check("bash", "ls").policy_revision


def test_the_readmes_decision_is_the_real_one(run):
    command, _, output = blocks(PAGES[0], "console")[0].partition("\n")
    assert run(*shlex.split(command)[2:])[1] == output


@each_page
def test_commands_and_their_options_exist(page):
    listed = [line.split()[1:] for line in (ROOT / "tests" / "public.txt").read_text().splitlines() if line[0] == "$"]
    lines = [line for block in blocks(page, "(?:sh|console)") for line in block.splitlines()]
    for words in (
        shlex.split(line.lstrip("$ "), comments=True) for line in lines if line.lstrip("$ ").startswith("guardrail ")
    ):
        used = {word for word in words if word.startswith("-")}
        names = [(known, [word for word in known if word[0] != "-"]) for known in listed]
        assert any(words[: len(name)] == name and len(name) > 1 and used <= set(known) for known, name in names), words


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for target, _, heading in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8"))
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if heading else [""]
        assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], (
            target,
            heading,
        )
