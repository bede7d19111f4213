"""`guardrail audit`."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from .._display import aligned, printable
from .._types import Action, GuardrailError
from ..audit._chain import KEY_VARIABLE, known_keys
from ._calls import WHEN, moment_of, records, show
from ._options import JsonOption, StoreOption, open_book, open_store

app = typer.Typer(help="Read, verify and prune the audit log.", no_args_is_help=True)


class _Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    STOPPED = "stopped"
    UNKNOWN = "unknown"


class _Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


_Tool = Annotated[str | None, typer.Option(help="Only this tool.")]
_Action = Annotated[Action | None, typer.Option(case_sensitive=False)]
_Ended = Annotated[_Outcome | None, typer.Option(case_sensitive=False)]
_Run = Annotated[str | None, typer.Option(help="Only this run id.")]
_Search = Annotated[str | None, typer.Option(help="Only calls whose record holds this text.")]
_When = Annotated[str | None, typer.Option(help=WHEN)]
_KeyedFrom = Annotated[int, typer.Option(min=0, help="The first record that was written with a key.")]


@app.command("list")
def list_calls(
    store: StoreOption = None,
    last: Annotated[int, typer.Option(min=1, max=10**9, help="How many calls to show.")] = 20,
    tool: _Tool = None,
    action: _Action = None,
    outcome: _Ended = None,
    run: _Run = None,
    search: _Search = None,
    since: _When = None,
    until: _When = None,
) -> None:
    """Show the latest calls, oldest first."""
    chosen = {"tool": tool, "action": action, "outcome": outcome, "run_id": run, "search": search}
    show(list(records(store, last, **chosen, since=since, until=until)))


@app.command()
def export(
    store: StoreOption = None,
    form: Annotated[_Format, typer.Option("--format", case_sensitive=False)] = _Format.JSONL,
    tool: _Tool = None,
    action: _Action = None,
    outcome: _Ended = None,
    run: _Run = None,
    search: _Search = None,
    since: _When = None,
    until: _When = None,
) -> None:
    """Print the calls as JSON Lines or CSV."""
    from ..audit._table import write_csv

    found = records(
        store, tool=tool, action=action, outcome=outcome, run_id=run, search=search, since=since, until=until
    )
    if form is _Format.CSV:
        write_csv(found, sys.stdout)
    else:
        sys.stdout.writelines(json.dumps(record) + "\n" for record in found)


@app.command("show")
def show_call(
    id_: Annotated[str, typer.Argument(metavar="ID", help="A call's id, or its start.")], store: StoreOption = None
) -> None:
    """Print one call's whole record."""
    from ..audit._records import find

    with open_store(store) as database:
        if (record := find(database, id_)) is None:
            raise GuardrailError(f"{id_:.40}: no such call in the log.")
    print(json.dumps(record, indent=2))


@app.command()
def stats(store: StoreOption = None, since: _When = None, as_json: JsonOption = False) -> None:
    """Count the decisions, answers and outcomes, and name the tools that interrupt most."""
    from ..audit._stats import stats as count

    with open_store(store) as database:
        found = count(database, moment_of(since))
    if as_json:
        print(json.dumps(found))
        return
    for kind in ("decisions", "approvals", "outcomes"):
        print(printable(f"{kind:<10} {', '.join(f'{n:,} {state}' for state, n in found[kind].items()) or 'none'}"))
    rows = [[printable(str(row["tool"])), *(f"{row[action]:,}" for action in Action)] for row in found["tools"]]
    if rows:
        print(f"\n{aligned([['interrupting most', *Action], *rows])}")


@app.command()
def head(store: StoreOption = None) -> None:
    """Print the last record's number and hash, to save where the log's writers cannot reach."""
    from ..audit._verify import head_of

    with open_store(store) as database:
        print(head_of(database))


@app.command()
def verify(
    store: StoreOption = None,
    head: Annotated[str | None, typer.Option(help="What `audit head` printed earlier.")] = None,
    keyed_from: _KeyedFrom = 0,
) -> None:
    """Check the chain. Exits 1, naming the first record that was changed, dropped or reordered."""
    from ..audit import _verify

    keys, saved = known_keys(), None if head is None else _verify.Head.parse(head)
    with open_store(store) as database:
        found = _verify.verify(database, keys, saved, keyed_from)
    some = found.head.sequence > found.start.sequence
    good = f"Records {found.start.sequence + 1} to {found.head.sequence} verify" if some else "No record verifies"
    if found.problem:
        print(printable(f"{database.location.name}: {found.problem}. {good}; compare the rest with a backup."))
        raise typer.Exit(1)
    print(f"{good}. The head is {found.head}" if some else "The log has no chained record yet.")
    if found.unchained:
        print(
            f"{found.unchained:,} records are from before the chain, and cannot be checked. The next write chains them."
        )
    if not keys:
        print(f"With no key ({KEY_VARIABLE}), whoever can write the store can rewrite the chain after a saved head.")
    if not saved:
        print("With no saved head (--head), records dropped from the end cannot be detected.")


@app.command()
def prune(
    before: Annotated[str, typer.Option(help=WHEN)], store: StoreOption = None, keyed_from: _KeyedFrom = 0
) -> None:
    """Delete the records older than a time, for good. Export them first if you need them."""
    from ..audit import _prune, _verify

    moment = moment_of(before)
    assert moment
    with open_book(store) as book:
        count = _prune.prune(book.log, moment, keyed_from)
        print(f"Deleted {count:,} records. Save the new head: {_verify.head_of(book.log.database)}")
