"""The options of `guardrail hook`."""

import argparse
import ipaddress
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from ._client import DEADLINE_S
from ._hosts import HOSTS

SERVERS_OWN = ("policy", "model", "store", "shadow")


class BadOption(Exception):
    """Not an `InputError`, whose import a broken installation could fail."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadOption(f"{self.prog}: {message}.")


def options(arguments: Sequence[str]) -> argparse.Namespace:
    about = "Answer a coding agent's event on stdin. `guardrail hook install` and `uninstall` edit its settings."
    about += " `login` and `logout` keep and forget a server's token."
    parser = Parser("guardrail hook", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("--host", type=str.lower, choices=list(HOSTS), default="claude", help="Whose settings. Default: claude.")
    add("--settings", action="store_true", help="Print the settings to paste, with the other options in them.")
    add("--allow", action="store_true", help="Skip the host's own prompt for an allowed call, where it can.")
    add("--policy", default="default", help="A preset or a YAML file.")
    add("--model", help="A folder written by `guardrail train`, or a /v1/systemone server's URL.")
    add("--store", help="A path, or an sqlite:/// or postgresql:// URL.")
    add("--server", type=server_address, metavar="URL", help="A team's `guardrail serve`, which judges and records.")
    add("--workspace", help="The directory that the agent may change freely. Default: the call's repository.")
    add("--shadow", action="store_true", help="Record every decision, but stop nothing.")
    add("--deadline-s", type=float, default=DEADLINE_S, help="Stop a call that is not judged by then. Default: 20.")
    add("--stop", action="store_true", help="End the resident guards. The next event starts one again.")
    found = parser.parse_args(arguments)
    if not 0 < found.deadline_s <= 3600:
        parser.error("--deadline-s: expected more than 0 seconds and at most 3600")
    if found.allow and not HOSTS[found.host].vouches:
        parser.error(f"--allow: a hook cannot skip {HOSTS[found.host].title}'s own prompt")
    if found.server and (own := [name for name in SERVERS_OWN if getattr(found, name) != parser.get_default(name)]):
        parser.error(f"--{own[0]} does not go with --server. Give it to `guardrail serve`")
    return found


def server_address(text: str) -> str:
    """In one spelling, since a token is kept under it. No refusal repeats the text, which may hold a secret."""
    try:
        parts = urlsplit(text.strip())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    plain = parts.geturl().isascii() and parts.geturl().isprintable() and " " not in parts.geturl()
    if parts.scheme not in ("http", "https") or not parts.hostname or not plain:
        raise argparse.ArgumentTypeError("expected an address such as https://guard.example.com")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError("expected the address alone. `guardrail hook login` takes the token")
    if parts.scheme == "http" and not is_loopback(parts.geturl()):
        raise argparse.ArgumentTypeError("plain http would show the token to the network. Use https")
    usual = f":{port}" if port == (443 if parts.scheme == "https" else 80) else ""
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}{parts.path.rstrip('/')}"


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def located(
    chosen: argparse.Namespace, directory: str, environment: Mapping[str, str], presets: Collection[str]
) -> argparse.Namespace:
    """With each path made absolute from this directory, since the guard that uses them runs in another."""
    values = vars(chosen) | {"store": chosen.store or environment.get("GUARDRAIL_STORE")}
    for name in ("policy", "model", "store", "workspace"):
        if not isinstance(value := values[name], str) or (name == "policy" and value.lower() in presets):
            continue
        path = value.removeprefix("sqlite:///") if name == "store" else value
        if path not in ("", ":memory:") and "://" not in path:
            values[name] = str(Path(directory, os.path.expanduser(path)))  # noqa: PTH111
    return argparse.Namespace(**values)
