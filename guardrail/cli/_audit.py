"""`guardrail audit`."""

import csv
import itertools
import json
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Annotated

import typer

from .._display import aligned, printable
from .._types import Action, InputError
from ..store import (
    KEY_VARIABLE,
    WHEN,
    Filter,
    Head,
    Record,
    Status,
    Store,
    count_records,
    find_record,
    head_of,
    misindexed,
    moment_of,
    page_of,
    prune_log,
    verify_log,
)
from ._calls import filter_of, records, show
from ._controls import halt_line
from ._options import JsonOption, StoreOption

app = typer.Typer(help="Read, verify and prune the audit log.", no_args_is_help=True)

# Of a CSV export. A dot reaches into a field.
_COLUMNS = (
    "sequence id time requester run_id call_id tool args cwd action reasons status approval.approved approval.by "
    "approval.via approval.time approval.note approval.args outcome.cause outcome.error assessment.risk "
    "assessment.destructive assessment.needs_approval assessment.experts shadow policy_revision model_revision "
    "calibration digest withdrawn.by withdrawn.via withdrawn.time withdrawn.note withdrawn.args cut "
    "approval.approvers conversation claim.args answers"
).split()
_FORMULA = "[-=+@＝＋－＠]"


class _Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


_Tool = Annotated[str | None, typer.Option(help="Only this tool.")]
_Action = Annotated[Action | None, typer.Option(case_sensitive=False)]
_Status = Annotated[Status | None, typer.Option("--outcome", "--status", case_sensitive=False)]
_Requester = Annotated[str | None, typer.Option(help="Only calls from this requester.")]
_Approver = Annotated[str | None, typer.Option(help="Only calls that this person approved or rejected.")]
_Conversation = Annotated[str | None, typer.Option(help="Only calls in this conversation.")]
_Run = Annotated[str | None, typer.Option(help="Only this run id.")]
_Search = Annotated[str | None, typer.Option(help="Only calls that hold all these words, in any order, or this id.")]
_When = Annotated[str | None, typer.Option(help=WHEN)]
_KeyedFrom = Annotated[int, typer.Option(min=0, help="The first record that was written with a key.")]


@app.command("list")
def list_calls(
    store: StoreOption = None,
    last: Annotated[int, typer.Option(min=1, max=10**9, help="How many calls to show.")] = 20,
    tool: _Tool = None,
    action: _Action = None,
    status: _Status = None,
    requester: _Requester = None,
    approver: _Approver = None,
    conversation: _Conversation = None,
    run: _Run = None,
    search: _Search = None,
    since: _When = None,
    until: _When = None,
) -> None:
    """Show the latest calls, oldest first, and then the halts and resumptions of that time."""
    who = {"requester": requester, "approver": approver, "conversation": conversation, "run_id": run}
    chosen = filter_of(tool=tool, action=action, status=status, search=search, since=since, until=until, **who)
    with Store(store) as opened:
        page = page_of(opened.log, chosen, last)
        show(reversed(page.records))
        if chosen == Filter():
            start = page.records[-1]["time"] if page.total > last else ""
            if orders := [one for one in opened.halts.history(last) if one["time"] >= start]:
                print("", *map(halt_line, reversed(orders)), sep="\n")
    if page.total > last:
        print(f"The latest {last:,} of {page.total:,} calls. --last shows more.", file=sys.stderr)


@app.command()
def export(
    store: StoreOption = None,
    form: Annotated[_Format, typer.Option("--format", case_sensitive=False)] = _Format.JSONL,
    tool: _Tool = None,
    action: _Action = None,
    status: _Status = None,
    requester: _Requester = None,
    approver: _Approver = None,
    conversation: _Conversation = None,
    run: _Run = None,
    search: _Search = None,
    since: _When = None,
    until: _When = None,
) -> None:
    """Print the calls as JSON Lines or CSV."""
    who = {"requester": requester, "approver": approver, "conversation": conversation, "run_id": run}
    chosen = filter_of(tool=tool, action=action, status=status, search=search, since=since, until=until, **who)
    found = records(store, chosen)
    if form is _Format.CSV:
        _write_csv(found)
    else:
        sys.stdout.writelines(json.dumps(record) + "\n" for record in found)


@app.command("show")
def show_call(
    id_: Annotated[str, typer.Argument(metavar="ID", help="A call's id, or its start.")], store: StoreOption = None
) -> None:
    """Print one call's whole record."""
    with Store(store) as opened:
        if (record := find_record(opened.log, id_)) is None:
            raise InputError(f"{id_:.40}: no such call in the log.")
    print(json.dumps(record, indent=2))


@app.command()
def stats(store: StoreOption = None, since: _When = None, as_json: JsonOption = False) -> None:
    """Count the decisions, answers and outcomes, and name the tools that interrupt most."""
    with Store(store) as opened:
        found = count_records(opened.log, None if since is None else moment_of(since))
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
    with Store(store) as opened:
        print(head_of(opened.log))


@app.command()
def verify(
    store: StoreOption = None,
    head: Annotated[str | None, typer.Option(help="What `audit head` printed earlier.")] = None,
    keyed_from: _KeyedFrom = 0,
) -> None:
    """Check the chain. Exits 1, naming the first record that was changed, dropped or reordered."""
    saved = None if head is None else Head.parse(head)
    with Store(store) as opened:
        found = verify_log(opened.log, saved, keyed_from)
        wrong = None if found.problem else misindexed(opened.log)
    some = found.head.sequence > found.start.sequence
    good = f"Records {found.start.sequence + 1} to {found.head.sequence} verify" if some else "No record verifies"
    if found.problem:
        print(printable(f"{opened.location.name}: {found.problem}. {good}; compare the rest with a backup."))
        raise typer.Exit(1)
    if wrong:
        changed = f"{opened.location.name}: the index of record {wrong} was changed, so a filter may miss its call"
        print(printable(f"{changed}. {good}. Empty the table guardrail_calls, and the next search makes it again."))
        raise typer.Exit(1)
    print(f"{good}. The head is {found.head}" if some else "The log has no record yet.")
    if not found.keyed:
        print(f"With no key ({KEY_VARIABLE}), whoever can write the store can rewrite the chain after a saved head.")
    if not saved:
        print("With no saved head (--head), a rollback of the log together with the store's own head is not detected.")


@app.command()
def prune(
    before: Annotated[str, typer.Option(help=WHEN)],
    store: StoreOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say how many would go, but delete nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Allow a cut-off that is less than a day old.")] = False,
    keyed_from: _KeyedFrom = 0,
) -> None:
    """Delete the records older than a time, for good. Export them first if you need them."""
    moment, now = moment_of(before, deleting=True), datetime.now(UTC)
    when = f"{moment:%Y-%m-%d %H:%M} UTC"
    if now - moment < timedelta(days=1) and not (yes or dry_run):
        why = "in the future, so the whole log" if moment > now else "less than a day ago, so nearly the whole log"
        raise InputError(f"--before: {when} is {why} would go. Try it with --dry-run, and add --yes if you mean it.")
    with Store(store) as opened:
        deleted, notes = prune_log(opened.log, moment, keyed_from, dry_run=dry_run)
        if not dry_run:
            opened.conversations.prune(moment)
        print(f"{'Would delete' if dry_run else 'Deleted'} {deleted:,} records from before {when}.", *notes, sep="\n")
        if deleted and not dry_run:
            print(f"Save the new head: {head_of(opened.log)}")


def _write_csv(found: Iterator[Record]) -> None:
    first = list(itertools.islice(found, 1))  # A wrong option or a missing log fails here, before anything is printed.
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for record in itertools.chain(first, found):
        record["reasons"] = " ".join(reason["message"] for reason in record["reasons"])
        writer.writerow(_cell(record, column) for column in _COLUMNS)


def _cell(record: Record, column: str) -> str:
    """No cell becomes a formula, even where the separator is a semicolon and a spreadsheet splits it there."""
    field, _, inner = column.partition(".")
    value = (record.get(field) or {}).get(inner) if inner else record.get(field)
    if value is None or isinstance(value, str):
        text = re.sub(f';(?="*{_FORMULA})', ";'", printable(value or ""))
        return f"'{text}" if re.match(f'[ "]*{_FORMULA}', text) else text
    # JSON has escapes of its own, so it reads back as it was.
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(f';(?="*{_FORMULA})', r"\\u003b", text if text == printable(text) else json.dumps(value))
