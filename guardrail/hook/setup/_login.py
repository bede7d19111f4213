"""`guardrail hook login` and `logout`: the token for a team's server."""

import getpass
import sys
from collections.abc import Sequence

from ..._display import printable
from ..._types import GuardrailError
from .._client import DEADLINE_S
from .._line import Line, checked_token, keep_token, token_file
from .._options import BadOption, Parser, server_address
from .._remote import TERMS

_ABOUT = {
    "login": "Keep an agent's token for a server. It is asked for, or read from stdin.",
    "logout": "Forget the token for a server.",
}


def edit_token(verb: str, arguments: Sequence[str]) -> int:
    """Returns the exit code."""
    parser = Parser(f"guardrail hook {verb}", description=_ABOUT[verb], allow_abbrev=False)
    parser.add_argument("--server", type=server_address, required=True, metavar="URL", help="The team's server.")
    try:
        chosen, rest = parser.parse_known_args(arguments)
        if rest:  # They are not repeated, since one may be the token.
            parser.error("expected --server alone. A token does not belong on a command line")
        print(_log_in(chosen.server) if verb == "login" else _log_out(chosen.server))
    except (BadOption, GuardrailError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    return 0


def _log_in(server: str) -> str:
    if sys.stdin.isatty():
        given = getpass.getpass(f"An agent's token for {server}: ")
    else:
        content = sys.stdin.buffer.read(1000)
        given = content.decode("utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8", "replace")
    token = checked_token(given, "stdin")
    Line(server, DEADLINE_S, token).ask("hook/terms", None, TERMS)
    keep_token(server, token)
    return f"The server took the token, which is kept in {token_file(server)}."


def _log_out(server: str) -> str:
    if not (file := token_file(server)).exists():
        return f"There was no token for {server}."
    file.unlink()
    return f"The token for {server} is forgotten here. `guardrail tokens revoke` ends it on the server."
