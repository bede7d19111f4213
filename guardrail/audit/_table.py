"""Records as CSV, in which no cell becomes a formula."""

import csv
import json
from collections.abc import Iterable
from typing import TextIO

from .._display import printable
from ._records import Record

# A dot reaches into a field.
_COLUMNS = (
    "sequence id time requester run_id call_id tool args cwd action reasons status approval.approved approval.by "
    "approval.via approval.time approval.note approval.args outcome.cause outcome.error assessment.risk "
    "assessment.destructive assessment.needs_approval assessment.experts shadow policy_revision model_revision "
    "calibration digest"
).split()
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def write_csv(records: Iterable[Record], out: TextIO) -> None:
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for number, record in enumerate(records):
        if not number:
            writer.writerow(_COLUMNS)
        record["reasons"] = " ".join(reason["message"] for reason in record["reasons"])
        writer.writerow(_cell(record, column) for column in _COLUMNS)


def _cell(record: Record, column: str) -> str:
    field, _, inner = column.partition(".")
    value = (record.get(field) or {}).get(inner) if inner else record.get(field)
    text = printable(
        "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
    # Where the separator is a semicolon, a spreadsheet starts a new cell there too.
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_STARTS_A_FORMULA) else part for part in text.split(";"))
