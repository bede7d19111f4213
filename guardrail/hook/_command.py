"""`guardrail hook`, as a person or an earlier release's settings run it."""

import sys
from collections.abc import Sequence

from ._client import STOP, run, stop
from ._hosts import HOSTS
from ._options import BadOption, options


def supervise(arguments: Sequence[str]) -> int:
    if arguments and arguments[0] in ("install", "uninstall"):
        from .setup import edit_settings

        return edit_settings(arguments[0], arguments[1:])
    if arguments and arguments[0] in ("login", "logout"):
        from .setup import edit_token

        return edit_token(arguments[0], arguments[1:])
    try:
        chosen = options(arguments)
    except BadOption as error:
        print(error, file=sys.stderr)
        return STOP
    if chosen.stop and not chosen.settings:
        count = stop()
        print(f"Stopped {count} resident guard{'s' * (count > 1)}." if count else "No resident guard was running.")
    elif chosen.settings:
        import json

        from ._settings import settings

        host, content = HOSTS[chosen.host], settings(chosen)
        verb = "Save this as" if isinstance(content, str) else "Merge this into"
        print(f"{verb} {host.user_file}, or a project's {host.project_file}. {host.note}".rstrip(), file=sys.stderr)
        print(content.rstrip() if isinstance(content, str) else json.dumps(content, indent=2))
    else:
        return run(list(arguments))
    return 0
