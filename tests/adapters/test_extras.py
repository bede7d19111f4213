import pytest


@pytest.mark.parametrize(
    ("missing", "line", "extra"),
    [
        ("langchain", "from guardrail_adapters.langchain import GuardrailMiddleware", "langchain"),
        ("agents", "import guardrail_adapters.openai_agents", "openai-agents"),
        ("pydantic_ai", "import guardrail_adapters.pydantic_ai", "pydantic-ai"),
        ("mcp", "sys.argv[1:] = ['mcp', 'http://mcp.invalid/']; main()", "mcp"),
        ("langchain", "sys.argv[1:] = ['demo']; main()", "langchain"),
        ("fastapi", "sys.argv[1:] = ['serve']; main()", "server"),
        ("psycopg", "sys.argv[1:] = ['check', 'ls', '--store', 'postgresql:///x']; main()", "postgres"),
    ],
)
def test_a_missing_extra_gives_the_command_that_installs_it(python, missing, line, extra):
    done = python("-c", f"import sys; from guardrail.cli import main; sys.modules[{missing!r}] = None; {line}")
    assert done.returncode != 0
    assert f'pip install ".[{extra}]"' in done.stderr
    if "main()" in line:
        assert done.stderr.count("\n") == 1
