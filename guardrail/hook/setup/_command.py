"""The options of `guardrail hook install` and `uninstall`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..._display import printable
from ..._types import GuardrailError
from .._hosts import HOSTS
from .._options import BadOption, Parser, options
from ._install import install, uninstall

_ABOUT = {
    "install": "Put the hook into a coding agent's settings. It takes the hook's options too, such as --policy.",
    "uninstall": "Take the hook out of a coding agent's settings.",
}


def edit_settings(verb: str, arguments: Sequence[str]) -> int:
    """Returns the exit code."""
    parser = Parser(f"guardrail hook {verb}", description=_ABOUT[verb], allow_abbrev=False)
    add = parser.add_argument
    add("--host", type=str.lower, choices=list(HOSTS), default="claude", help="Whose settings. Default: claude.")
    add("--project", nargs="?", const=".", metavar="DIR", help="This project's settings, or DIR's, and not the user's.")
    add("--dry-run", action="store_true", help="Show the change, but write nothing.")
    try:
        own, rest = parser.parse_known_args(arguments) if verb == "install" else (parser.parse_args(arguments), [])
        project = None if own.project is None else Path(own.project).expanduser().resolve()
        if project and not (own.project and project.is_dir()):
            parser.error(f'--project: "{own.project}" is not a folder')
        if verb == "uninstall":
            return uninstall(HOSTS[own.host], project, dry_run=own.dry_run)
        if (chosen := options([*rest, "--host", own.host])).settings or chosen.stop:
            parser.error("--settings and --stop do not go with install")
        install(chosen, {word.partition("=")[0] for word in rest}, project, dry_run=own.dry_run)
    except (BadOption, GuardrailError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    return 0
