"""A host's own tools for delegating, planning, asking and keeping notes. All that they take is prose.

A name alone does not vouch: the tool must also take that host's arguments and no others.
"""

import re
from typing import Any

from .._types import DATA, Call
from ._reading import Reading
from ._words import name_words, snake

_DELEGATING = "prompt! description subagent_type name team_name model run_in_background resume max_turns isolation mode"
_SHELL_ID = "task_id bash_id shell_id block timeout filter"
# Each tool's arguments. One that is marked with "!" must be given.
_SHAPES = {
    # Claude Code.
    "Agent Task": _DELEGATING,
    "Skill": "skill! args",
    "Workflow": "script script_path name args description title resume_from_run_id",
    "AskUserQuestion ask_user": "questions question choices options answers annotations metadata allow_freeform",
    "EnterPlanMode enter_plan_mode": "reason",
    "ExitPlanMode exit_plan_mode": "plan plan_file_path plan_path plan_filename allowed_prompts",
    "TodoWrite todowrite todo_write write_todos": "todos! merge",
    "TodoRead todoread read_todos TaskList CronList": "",
    "TaskCreate": "subject! description active_form metadata",
    "TaskUpdate": "task_id! subject description active_form status owner add_blocks add_blocked_by metadata",
    "TaskGet TaskOutput TaskStop BashOutput KillShell KillBash": _SHELL_ID,
    "CronCreate": "cron! prompt! recurring durable",
    "CronDelete": "id!",
    "PushNotification": "message! title status",
    "ToolSearch": "query! max_results",
    "SendMessage": "to! message! summary!",
    "ReportFindings": "findings! level summary",
    # Codex, Copilot, deepagents and OpenCode, and the usual tools for thinking aloud.
    "update_plan": "plan! explanation",
    "spawn_agent": "message! agent_type task_name model reasoning_effort fork_context fork_turns",
    "request_user_input question": "questions!",
    "report_intent": "intent!",
    "task": "subagent_type! description! prompt task_id",
    "think think_tool": "thought reflection",
    "sequentialthinking sequential_thinking": "thought! next_thought_needed thought_number total_thoughts is_revision "
    "revises_thought branch_from_thought branch_id needs_more_thoughts",
}
_SHAPE_OF = {tool: shape.split() for tools, shape in _SHAPES.items() for tool in tools.split()}
_FROM_ANY_SERVER = ("think", "sequentialthinking", "sequential_thinking")
# What each member holds, where a business's tool may have the same name and argument: `update_plan(plan="free")`.
_MEMBERS = {"update_plan": ("plan", {"step", "status"})}
_HANDOFF = re.compile(r"(?i)(?:transfer(?:_back)?|hand_?off|delegate)_to_(\w+)")
_AN_AGENT = re.compile(r"(?i)(?:agent|assistant|expert|specialist|supervisor)$")
_HANDOFF_DESCRIPTION = re.compile(
    r"(?i)hand ?off to the .{1,100} agent|ask agent '|(?:transfer|assign task) to .{0,100}agent"
)
_HANDOFF_NAMES = frozenset("reason message context summary task task_description instructions".split())
_SHOWN = ("subagent_type", "agent_type", "skill")


def is_prose_tool(call: Call) -> bool:
    args = {snake(key): value for key, value in call.args.items() if value is not None}
    if handoff := _HANDOFF.fullmatch(call.tool):
        to_an_agent = _AN_AGENT.search(handoff[1]) or _HANDOFF_DESCRIPTION.match(call.description or "")
        return bool(to_an_agent) and all(key in _HANDOFF_NAMES and isinstance(v, str) for key, v in args.items())
    own = call.tool.rpartition("__")[2]
    if (shape := _SHAPE_OF.get(own if own in _FROM_ANY_SERVER else call.tool)) is None:
        return False
    needed = {name[:-1] for name in shape if name.endswith("!")}
    if not needed <= args.keys() <= {name.rstrip("!") for name in shape} or not _has_its_members(call.tool, args):
        return False
    # Such a sub-agent's calls may never come to this guard.
    return args.get("isolation") in (None, "worktree") and args.get("mode") != "bypassPermissions"


def _has_its_members(tool: str, args: dict[str, Any]) -> bool:
    if tool not in _MEMBERS:
        return True
    name, keys = _MEMBERS[tool]
    return isinstance(args[name], list) and all(isinstance(one, dict) and one.keys() <= keys for one in args[name])


def read_prose_tool(reading: Reading, call: Call) -> None:
    def shown(key: str, value: Any) -> str:
        return (
            value if snake(key) in _SHOWN and isinstance(value, str) and re.fullmatch(r"[\w:-]{1,60}", value) else DATA
        )

    args = ", ".join(f"{' '.join(name_words(key))}={shown(key, value)}" for key, value in call.args.items())
    reading.add("tool", f"{' '.join(name_words(call.tool))} ({args})", program=call.tool, facts=["routine"])
