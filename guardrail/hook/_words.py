"""What a person wrote in a prompt. Hosts send their own notices, and other agents' messages, by the same way."""

import contextlib
import re
import shlex
from collections.abc import Mapping

# A host puts these beside the person's words.
_CONTEXT = re.compile(
    r"<(system[-_]reminder|hook_context|ide_[a-z_]+|environment_context|user_instructions|pasted[-_]\w+|attach\w+)[\s>]"
)
# With one of these, the text around it is the host's too.
_NOTICE = re.compile(
    r"<(?:task-notification|(?:agent|teammate|cross-session)-message|scheduled-task|subagent_notification"
    r"|system_notification|hook_prompt|local-command-\w+|bash-std\w+|channel source)[\s>=]"
)
_OPENING = re.compile(
    r"<<?[a-z]+[-_][\w-]+[\s>]|Another Claude session sent|This session is being continued from|Stop hook feedback:"
    r"|System: |\[SYSTEM NOTIFICATION|\[Request interrupted|# AGENTS\.md instructions|Please continue\.$"
)
_FILES = "--- Content from referenced files ---"
_STARTS_A_HOST = re.compile(r"(?<![\w.-])(?:claude|codex|gemini|copilot|opencode|(?:cursor-)?agent)\s")
_LONGEST_COMMAND = 20_000


def written_for_an_agent(args: Mapping[str, object]) -> list[str]:
    """The texts in a call that may come back as a prompt: to a sub-agent, a timer, or a host that it starts."""
    texts, command = [args.get("prompt"), args.get("message")], args.get("command")
    if isinstance(command, str) and len(command) <= _LONGEST_COMMAND and _STARTS_A_HOST.search(command):
        with contextlib.suppress(ValueError):
            texts += [word for word in shlex.split(command) if " " in word]
    return [text.strip() for text in texts if isinstance(text, str)]


def persons_words(prompt: str) -> str:
    """Empty if there are none."""
    if _NOTICE.search(prompt):
        return ""
    text = prompt.partition(_FILES)[0]
    for _ in range(20):
        if not (found := _CONTEXT.search(text)):
            return "" if _OPENING.match(text := text.strip()) else text
        # Up to the last closing tag, since what is quoted inside may hold one.
        _, closed, after = text[found.end() :].rpartition(f"</{found[1]}>")
        text = text[: found.start()] + (after if closed else "")
    return ""
