"""`guardrail scan`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from .._types import InputError
from ..policy import PRESETS
from ..scan import Options, Scan, View
from ._options import ModelOrUrlOption, PolicyOption, StoreOption, WorkspaceOption
from ._pages import check_page, write_page


def scan(
    files: Annotated[
        list[Path],
        typer.Argument(help="Transcripts of Claude Code, Codex or Gemini CLI, files of conversations, or folders."),
    ],
    policy: PolicyOption = "default",
    html: Annotated[Path | None, typer.Option(help="Also write a longer summary to this page.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each decision as a line of JSON.")] = False,
    local_files: Annotated[
        bool, typer.Option("--local-files", help="Read the scripts and files that a transcript names, as they are now.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=60, help="Processes. By default, one for each core.")] = None,
    workspace: WorkspaceOption = None,
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
) -> None:
    """Show what the guard would have done in saved conversations. It runs no call, and stores nothing."""
    check_page(html)
    folder = workspace and workspace.expanduser().absolute()
    options = Options(policy, model, store, folder, local_files, lines=as_json)
    work = Scan([file.expanduser() for file in files], options, jobs)  # Not every shell expands a tilde.
    console = Console(stderr=True)
    hidden = not console.is_terminal or (as_json and sys.stdout.isatty())
    with Progress(console=console, transient=True, redirect_stdout=False, disable=hidden) as bar:
        task = bar.add_task("Scanning", total=work.size or None)
        for found in work.run():
            sys.stdout.writelines(f"{line}\n" for line in found.lines)
            bar.update(task, advance=found.size, description=f"Scanned {work.summary.actions.total():,} calls")
    extended = policy if policy in PRESETS else str(Path(policy).expanduser().absolute())
    view = View(work.summary, extended, store, work.brief, local_files)
    if as_json or not work.summary.conversations:
        sys.stderr.writelines(f"{line}\n" for line in view.skips())
    if not work.summary.conversations:
        raise InputError("scan: found no conversation, and no transcript of Claude Code, Codex or Gemini CLI.")
    if not as_json:
        print(view.text())
    if html:
        write_page(html, view.page())
