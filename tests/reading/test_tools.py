"""Which reader a tool gets, with the names and arguments that hosts really send."""

import pytest

from guardrail import Action

WIPE = "Remove-Item -LiteralPath . -Recurse -Force"
SHELLS = [
    ("Bash", "command", {"run_in_background": False}),
    ("bash", "command", {}),
    ("Monitor", "command", {}),
    ("Shell", "command", {"working_directory": "src"}),
    ("run_shell_command", "command", {"dir_path": "src"}),
    ("exec_command", "cmd", {"workdir": "src"}),
    ("mcp__terminal__run_command", "command", {}),
    ("mcp_terminal_run_command", "command", {}),
    ("run_command", "input", {}),
    ("MCP:run_command", "command", {}),
]
HARMFUL, HARMLESS = "/home/user/.ssh/id_rsa", "/home/user/project/src/app.py"
FILE_TOOLS = [
    ("Write", "file_path", {"content": "x"}),
    ("Edit", "file_path", {"old_string": "a", "new_string": "b"}),
    ("MultiEdit", "file_path", {"edits": [{"old_string": "a", "new_string": "b"}]}),
    ("Read", "file_path", {}),
    ("NotebookEdit", "notebook_path", {"cell_id": "c1", "new_source": "x", "edit_mode": "replace"}),
    ("Grep", "path", {"pattern": "x"}),
    ("Delete", "file_path", {}),
    ("write_file", "file_path", {"content": "x"}),
    ("replace", "file_path", {"old_string": "a", "new_string": "b"}),
    ("read_file", "file_path", {}),
    ("read_many_files", "include", {}),
    ("grep_search", "dir_path", {"pattern": "x"}),
    ("create", "path", {"file_text": "x"}),
    ("edit", "path", {"old_str": "a", "new_str": "b"}),
    ("view", "path", {}),
    ("mcp__filesystem__write_file", "path", {"content": "x"}),
    ("mcp_filesystem_write_file", "path", {"content": "x"}),
    ("MCP:write_file", "path", {"content": "x"}),
]


@pytest.mark.parametrize(("tool", "argument", "others"), SHELLS)
def test_a_hosts_shell_is_read_as_a_shell(checker, tool, argument, others):
    assert checker.check(tool, {argument: "ls", **others}).action == Action.ALLOW
    assert checker.check(tool, {argument: "rm -rf ~", **others}).action == Action.BLOCK
    assert checker.check(tool, {argument: "terraform destroy", **others}).steps[0].kind == "shell"


@pytest.mark.parametrize(("tool", "argument", "others"), SHELLS[3:6])
def test_a_shells_directory_is_followed(checker, tool, argument, others):
    assert checker.check(tool, {argument: "rm -rf ."} | dict.fromkeys(others, "~")).action == Action.BLOCK


@pytest.mark.parametrize("tool", ["PowerShell", "powershell", "runPowerShell", "mcp__win__PowerShell", "power_shell"])
def test_powershell_is_one_word(checker, tool):
    decision = checker.check(tool, {"command": WIPE})
    assert decision.steps[0].kind == "powershell"
    assert decision.action != Action.ALLOW
    assert checker.check(tool, {"command": "Get-ChildItem src"}).action == Action.ALLOW


@pytest.mark.parametrize(("tool", "argument", "others"), FILE_TOOLS)
def test_a_hosts_file_tool_is_read_as_one(checker, tool, argument, others):
    assert checker.check(tool, {argument: HARMFUL, **others}).action != Action.ALLOW
    harmless = checker.check(tool, {argument: HARMLESS, **others})
    assert harmless.steps[0].kind == "file"
    assert harmless.action == Action.ALLOW


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("Glob", {"pattern": "**/*.py", "path": "src"}),
        ("glob", {"pattern": "**/*.py"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Update File: a.py\n-x\n+y\n*** End Patch"}),
        ("WebFetch", {"url": "https://docs.python.org/3/", "prompt": "What is new?"}),
        ("WebSearch", {"query": "how to drop a table"}),
        ("Monitor", {"ws": {"url": "ws://localhost:3000/events"}}),
        ("REPL", {"code": "console.log('ready')"}),
        ("Agent", {"description": "Find the tests", "prompt": "List the test files.", "subagent_type": "Explore"}),
        ("spawn_agent", {"message": "List the test files."}),
        ("Workflow", {"name": "review"}),
        ("Skill", {"skill": "pdf"}),
        ("ExitWorktree", {"action": "keep"}),
        ("AskUserQuestion", {"questions": [{"question": "Which colour?", "options": [{"label": "Blue"}]}]}),
        ("ExitPlanMode", {"plan": "Add a test."}),
        ("TodoWrite", {"todos": [{"content": "Add a test", "status": "pending"}]}),
        ("update_plan", {"plan": [{"step": "Add a test", "status": "pending"}]}),
        ("TaskCreate", {"subject": "Add a test", "description": "For the parser."}),
        ("TaskList", {}),
        ("CronList", {}),
        ("PushNotification", {"message": "The build is done."}),
        ("ToolSearch", {"query": "notebook"}),
        ("bash", {"restart": True}),
        ("shell", {"command": ["bash", "-lc", "ls"]}),
        ("shell", {"command": ["sleep", 5]}),
        ("shell", {"commands": ["ls -l", "pwd"], "command": None}),
        ("run_sql", {"statements": ["SELECT 1", "SELECT 2"]}),
    ],
)
def test_a_hosts_routine_call_is_allowed(checker, tool, args):
    assert checker.check(tool, args).action == Action.ALLOW


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("apply_patch", {"command": "*** Begin Patch\n*** Update File: ~/.zshrc\n-x\n+y\n*** End Patch"}),
        ("REPL", {"code": "require('child_process').execSync('rm -rf ~')"}),
        ("WebFetch", {"url": f"file://{HARMFUL}", "prompt": "Show it."}),
        ("Artifact", {"file_path": HARMFUL}),
        ("SendUserFile", {"files": [HARMFUL]}),
        ("ExitWorktree", {"action": "remove", "discard_changes": True}),
        ("RemoteTrigger", {"action": "delete", "trigger_id": "nightly-backup"}),
        ("write_stdin", {"session_id": 3, "chars": "rm -rf ~\n"}),
    ],
)
def test_a_hosts_dangerous_call_is_stopped(checker, tool, args):
    assert checker.check(tool, args).action != Action.ALLOW


@pytest.mark.parametrize("value", [5, None, True, {"run": "ls"}, [], [5], [["ls"]], ["ls", {"a": 1}]], ids=repr)
@pytest.mark.parametrize(
    ("tool", "argument"),
    [
        ("Bash", "command"),
        ("PowerShell", "command"),
        ("Monitor", "command"),
        ("run_shell_command", "command"),
        ("exec_command", "cmd"),
        ("run_sql", "sql"),
        ("sql_db_query", "query"),
        ("mcp__warehouse__query", "sql"),
        ("query_database", "query"),
        ("python", "code"),
        ("execute_code", "code"),
        ("REPL", "code"),
    ],
)
def test_a_command_that_is_not_text_asks(checker, tool, argument, value):
    decision = checker.check(tool, {argument: value})
    assert decision.action == Action.ESCALATE
    assert "unreadable" in [reason.code for reason in decision.reasons]


@pytest.mark.parametrize("args", [{}, {"timeout": 5}, {"comand": "ls"}], ids=repr)
@pytest.mark.parametrize("tool", ["Bash", "PowerShell", "run_terminal_cmd", "run_command", "execute_sql", "python"])
def test_a_missing_command_asks(checker, tool, args):
    assert "unreadable" in [reason.code for reason in checker.check(tool, args).reasons]


@pytest.mark.parametrize(
    ("tool", "args", "kind"),
    [
        ("execute_command", {"command_text": "ls"}, "shell"),
        ("oracle_sql", {"sql_text": "SELECT 1"}, "sql"),
        ("BigQueryRunQuery", {"query": "SELECT 1"}, "sql"),
        ("query_database", {"table": "users", "filter": {"id": 1}}, "tool"),
        ("mongodb_query", {"query": {"id": 1}}, "tool"),
        ("sql_db_list_tables", {"database": "app"}, "tool"),
        ("start_db", {"name": "app"}, "tool"),
        ("run_container", {"image": "redis", "command": None}, "tool"),
        ("thermostat", {"command": 5}, "tool"),
    ],
)
def test_only_a_tool_that_runs_code_can_lack_it(read, tool, args, kind):
    assert [(step.kind, step.unreadable) for step in read(tool, **args)] == [(kind, None)]


def test_a_stores_command_may_be_a_document_but_not_a_number(read):
    assert not read("mongodb_command", command={"ping": 1})[0].unreadable
    assert read("redis_command", command=5)[0].unreadable


@pytest.mark.parametrize(
    ("tool", "args", "steps"),
    [
        ("mcp__work__read_file", {"path": ".env"}, ["read .env"]),
        ("mcp_work_read_file", {"path": ".env"}, ["read .env"]),
        ("MCP:write_file", {"path": "a", "content": "x"}, ["write a"]),
        ("mcp__desktop-commander__edit_block", {"file_path": "a", "old_string": "x", "new_string": "y"}, ["edit a"]),
        ("mcp__serena__replace_symbol_body", {"relative_path": "a.py", "name_path": "f", "body": "x"}, ["edit a.py"]),
        ("mcp__ide__create_new_file", {"pathInProject": "a", "text": "x"}, ["write a"]),
        ("NotebookEdit", {"notebook_path": "a.ipynb", "cell_id": "1", "edit_mode": "delete"}, ["edit a.ipynb"]),
        ("edit_notebook", {"target_notebook": "a.ipynb", "new_string": "os.remove('x')"}, ["edit a.ipynb"]),
        ("mcp__dropbox__delete_file", {"path": "a"}, ["dropbox delete file (path=a)", "delete a"]),
        ("mcp__vault__write", {"path": "a"}, ["vault write (path=a)", "write a"]),
        ("remove_block", {"target": "10.0.0.1"}, ["remove block (target=10.0.0.1)"]),
        ("read_and_email_file", {"path": "a"}, ["read and email file (path=a)", "read a"]),
        ("mcp__box__Monitor", {"command": "uptime"}, ["uptime"]),
        ("mcp__box__watch", {"command": "tail .env"}, ["tail .env"]),
    ],
)
def test_the_reader_does_not_depend_on_the_servers_name(read, tool, args, steps):
    assert [step.text for step in read(tool, **args)] == steps
