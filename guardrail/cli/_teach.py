"""`guardrail teach`."""

import functools
import pkgutil
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .._display import printable
from .._files import read_text
from .._guard import Guard
from .._types import InputError
from ..learning import read_cases, teaching
from ..model import write_new
from ..model.experts import Registry
from ..policy import load_policy
from ..reading import Redactor
from ..store import Store
from ._calls import records
from ._options import DryRunOption, ModelOption, PolicyOption, StoreOption


def teach(
    cases: Annotated[Path | None, typer.Argument(help="Labelled cases, as JSON Lines or CSV.")] = None,
    from_audit: Annotated[bool, typer.Option("--from-audit", help="Learn from the approvers' answers.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help='Confirm every "no need to ask" without a prompt.')] = False,
    draft: Annotated[Path | None, typer.Option(help="Draft cases from this document, to review and teach.")] = None,
    chat_model: Annotated[str | None, typer.Option(help="For --draft: PROVIDER:MODEL, as LangChain names it.")] = None,
    chat_model_from: Annotated[str | None, typer.Option(help="For --draft: MODULE:NAME of your own object.")] = None,
    out: Annotated[Path | None, typer.Option(help="For --draft: the new file. Default: beside the document.")] = None,
    dry_run: DryRunOption = False,
    policy: PolicyOption = "default",
    model: ModelOption = None,
    store: StoreOption = None,
) -> None:
    """Train an expert for each tool, program, table or host, and install those that do better."""
    if [cases is not None, from_audit, draft is not None].count(True) != 1:
        raise InputError("teach: give one of a file of cases, --from-audit or --draft DOCUMENT.")
    if draft:
        _draft(draft, out or draft.with_suffix(".cases.jsonl"), chat_model, chat_model_from, policy)
        return

    lines = read_cases(cases) if cases else []
    pipeline = Guard(policy=policy, model=model, store=store).pipeline
    with Store(store) as opened:
        teacher = teaching.Teacher(pipeline, registry := Registry(opened.packages))
        if cases:
            gathered = teaching.from_cases(pipeline, cases, lines)
        else:
            learnt = functools.cache(lambda scope: {*known.answers} if (known := teacher.incumbent(scope)) else set())
            gathered = teaching.from_audit(records(store), learnt)
            if not gathered.by_scope and not gathered.notes:
                print('Nothing new to learn. Only "always ask" and "no need to ask" teach; a plain approval does not.')
            if not yes and not dry_run:
                _confirm_loosening(gathered)
        results = []
        for scope, examples in sorted(gathered.by_scope.items()):
            results.append(teacher.teach(scope, examples, install=not dry_run))
            show(result := results[-1])
            # Routine calls that earn no expert still make a program known, unless a call that must ask would then run.
            sound = not any(one.asks for one in examples) or (result.before and not result.before.cost)
            if sound and not result.installed and not dry_run:
                programs = gathered.unknown.intersection(one.step.program for one in examples if not one.asks)
                for name in registry.install_absent(registry.marks_of_knowing(programs)):
                    print(printable(f"  Installed {name}: the program is known now, and the model judges it."))
    for note, origins in gathered.notes.items():
        print(printable(f"{teaching.places(origins)}: {note}."))
    if installed := sum(result.installed is not None for result in results):
        print(f"{installed} of {len(results)} installed. `guardrail experts rollback NAME` undoes one.")
        if teacher.calibrated:
            print("The calibration was measured without them. Run `guardrail calibrate` again.")


def show(result: teaching.TeachingResult) -> None:
    lines = [f"{result.scope}: {result.examples} example{'s' * (result.examples != 1)}, {result.verdict}."]
    if result.before:
        lines += [f"  before  {result.before}", f"  after   {result.after}  (held out)"]
    print("\n".join(map(printable, [*lines, *(f"  {note}" for note in result.notes)])), flush=True)


def _confirm_loosening(gathered: teaching.Gathered) -> None:
    for scope, examples in sorted(gathered.by_scope.items()):
        if not (routine := [example for example in examples if not example.asks]):
            continue
        print(printable(f'{scope}: "no need to ask" would let calls like these run unseen:'))
        for text in dict.fromkeys(" ; ".join((*example.step.setting, example.step.text)) for example in routine):
            print(f"  {printable(text)}")
        asking = bool(sys.stdin and sys.stdin.isatty())
        if not (asking and typer.confirm("Loosen it?")):
            why = "not confirmed" if asking else "loosening needs a person. Run this at a terminal, or pass --yes"
            gathered.notes[f"left out: {why}"] += [example.origin for example in routine]
            gathered.by_scope[scope] = [example for example in examples if example.asks]
            if not gathered.by_scope[scope]:
                del gathered.by_scope[scope]


def _draft(document: Path, out: Path, named: str | None, imported: str | None, policy: str) -> None:

    if bool(named) == bool(imported):
        raise InputError("--draft: give either --chat-model PROVIDER:MODEL or --chat-model-from MODULE:NAME.")
    # Before the model is paid for.
    if out.exists() or not out.parent.is_dir():
        raise InputError(f"{out}: expected a new file in a folder that exists. Choose another with --out.")
    text, redactor = read_text(document), Redactor(load_policy(policy).secret_patterns)
    lines, dropped = teaching.draft(_chat_model(named, imported), str(document), text, redactor)
    write_new(out, "".join(f"{line}\n" for line in lines).encode())
    print(f"Drafted {len(lines)} cases" + (f", and dropped {dropped} that were malformed." if dropped else "."))
    print(f"A model labelled them, so review each one. Then: guardrail teach {out}")


def _chat_model(named: str | None, imported: str | None) -> Any:
    try:
        if imported:
            sys.path.append(str(Path.cwd()))
            return pkgutil.resolve_name(imported)
        from langchain.chat_models import init_chat_model

        return init_chat_model(named)
    except Exception as error:
        raise InputError(f"{named or imported}: cannot load the chat model: {error!s:.300}") from None
