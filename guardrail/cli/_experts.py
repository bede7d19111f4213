"""`guardrail experts`."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from .._display import aligned, printable
from .._guard import Guard
from .._pipeline import Pipeline
from .._types import GuardrailError, InputError
from ..learning import read_cases, routing
from ..learning.bank import build_expert
from ..learning.teaching import Teacher
from ..model import CardExpert, read_file, shared_model, write_new
from ..model.experts import Package, Registry, Taught, open_stored
from ..reading import snake
from ..store import Store
from . import _teach
from ._options import JsonOption, ModelOption, PolicyOption, StoreOption

app = typer.Typer(help="Manage the experts and the calibration.", no_args_is_help=True)
_Name = Annotated[str, typer.Argument(help="As `experts list` shows it. The part before the colon may be left out.")]
_ADVICE = {
    "bare": "A bare card counts, but its expert is another anchor's. `guardrail experts refit` builds it again.",
    "damaged": "What needs a damaged one escalates. Install its export again, teach it again, or roll it back.",
    "foreign": "A foreign one belongs to another anchor, and what needs it escalates. Build it again, or remove it.",
    "refitted": "A refitted one was taught under another anchor. Guards fit it again when they first need it.",
    "resting": "A resting one was built for an earlier release's anchor, and is not used. Build it again to use it.",
}
_Version = Annotated[int | None, typer.Option(min=1, max=2**31, help="Default: the active one.")]


@contextlib.contextmanager
def _registry(store: str | None) -> Iterator[Registry]:

    with Store(store) as opened:
        yield Registry(opened.packages)


def _states(registry: Registry, pipeline: Pipeline) -> Iterator[dict[str, Any]]:
    anchor = pipeline.assessor.anchor
    for row in registry.active():
        state = "ok" if row.anchor == anchor.revision else "foreign"
        try:
            package = open_stored(row.content, row.name, row.version, row.digest)
            if state == "ok":
                package.check_fit(anchor, package.label)
            if row.kind == "calibration":
                state = "ok" if pipeline.setting().temperatures else "void"
            elif row.kind == "card":
                state = "bare" if package.tensors and state != "ok" else "ok"
            elif package.outlives_its_anchor(anchor):
                state = "refitted" if row.kind == "taught" else "resting"
        except GuardrailError:
            state = "damaged"
        yield {**{key: getattr(row, key) for key in ("name", "version", "kind", "anchor", "text")}, "state": state}


@app.command("list")
def list_experts(
    store: StoreOption = None, model: ModelOption = None, policy: PolicyOption = "default", as_json: JsonOption = False
) -> None:
    """Show what is installed and what holds of it now, and verify each package."""
    pipeline = Guard(policy=policy, model=model, store=store).pipeline
    with _registry(store) as registry:
        found = list(_states(registry, pipeline))
    if as_json:
        print(json.dumps(found))
        return
    rows = [[printable(f"{one[key]!s:.90}") for key in ("name", "version", "state", "text")] for one in found]
    print(aligned([["name", "version", "state", "about"], *rows]) if rows else "No experts are installed.")
    for state in dict.fromkeys(one["state"] for one in found if one["state"] != "ok"):
        print(_void(pipeline) if state == "void" else _ADVICE[state])


def _void(pipeline: Pipeline) -> str:
    gate = pipeline.setting().gate
    whose = "The policy's own gate" if gate == pipeline.policy.gates.escalate.dangerous else "Its stricter gate"
    return (
        "The calibration was made under another anchor or --policy, so its bound and temperatures are void. "
        f"{whose} on dangerous holds: {gate:.3g}. Run `guardrail calibrate` for a new bound."
    )


def _stored(registry: Registry, typed: str, version: int | None) -> tuple[Package, bytes]:
    name = registry.resolve(typed)
    if (version := version or registry.version_of(name)) is None:
        raise InputError(f"{name}: it is not installed now. Name a --version.")
    return registry.stored(name, version)


@app.command()
def show(name: _Name, version: _Version = None, store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show one package, its history and its examples."""
    with _registry(store) as registry:
        package, _ = _stored(registry, name, version)
        history = registry.history(package.about.name)
    about = package.about
    if as_json:
        print(json.dumps({**about.model_dump(mode="json"), "digest": package.digest}))
        return
    lines = [package.label, about.text, f"anchor {about.anchor or 'any'}, digest {package.digest}", "", "History"]
    lines += [f"  {time}  {verb:<8}  {f'version {left}' if left else 'none'}" for time, verb, left in history]
    if isinstance(about, Taught):
        lines += ["", "Examples"]
        lines += [f"  {'ask' if e.asks else 'allow':<5}  {e.step.text}  ({e.origin})" for e in about.teaching.examples]
    if isinstance(about, CardExpert) and about.card.lines:
        lines += ["", "Operations", *(f"  {line}" for line in about.card.lines)]
    print("\n".join(map(printable, lines)))


@app.command()
def export(
    name: _Name,
    out: Annotated[Path, typer.Argument(help="The new file, such as refund.safetensors.")],
    version: _Version = None,
    store: StoreOption = None,
) -> None:
    """Write a package to a file. A taught one holds its redacted examples."""
    with _registry(store) as registry:
        package, content = _stored(registry, name, version)
    write_new(out, content)
    print(printable(f"Wrote {package.label} to {out}."))


@app.command()
def install(
    files: Annotated[list[Path], typer.Argument(help="Packages from `experts export` or `experts build`.")],
    store: StoreOption = None,
    model: ModelOption = None,
) -> None:
    """Install packages: all of them or, if one is damaged or foreign, none."""
    anchor, packages = shared_model(model), []
    for file in files:
        packages.append(Package.open(read_file(file), str(file)))
        if not packages[-1].outlives_its_anchor(anchor):
            packages[-1].check_fit(anchor, f"{file} ({packages[-1].label})")
    with _registry(store) as registry:
        for package in registry.install(packages):
            print(printable(f"Installed {package.label}."))


@app.command()
def remove(name: _Name, store: StoreOption = None) -> None:
    """Stop using an expert. Its versions are kept, so this can be rolled back."""
    with _registry(store) as registry:
        registry.remove(name := registry.resolve(name))
    print(printable(f"Removed {name}."))


@app.command()
def rollback(name: _Name, store: StoreOption = None) -> None:
    """Undo the last change to an expert, the router or the calibration."""
    with _registry(store) as registry:
        version = registry.roll_back(name := registry.resolve(name))
    print(printable(f"{name} is back at version {version}." if version else f"{name} is no longer installed."))


@app.command()
def refit(policy: PolicyOption = "default", model: ModelOption = None, store: StoreOption = None) -> None:
    """After a change of anchor, store the refit of each taught expert and card. Guards do not need this."""

    pipeline = Guard(policy=policy, model=model, store=store).pipeline
    with _registry(store) as registry:
        teacher, found = Teacher(pipeline, registry), list(_states(registry, pipeline))
        for one in (one for one in found if one["state"] != "ok"):
            if one["state"] == "refitted":
                _teach.show(teacher.teach(one["name"], []))
            elif one["state"] == "bare":
                about = registry.stored(name := one["name"], one["version"])[0].about
                assert isinstance(about, CardExpert)
                built = Package(*build_expert(pipeline.assessor.anchor, name.removeprefix("card:"), about.card))
                print(printable(f"Installed {registry.install([built], over={name: one['version']})[0].label}."))
            else:
                print(printable(f"{one['name']}: {one['state']}, with no examples to refit. Replace it or remove it."))
    if all(one["state"] == "ok" for one in found):
        print("Every expert fits this anchor.")


@app.command()
def build(
    files: Annotated[list[Path], typer.Argument(help="A file of cases for each family, named after it.")],
    out: Annotated[Path, typer.Option(help="A new folder for the packages and the report.")],
    false_activations: Annotated[float, typer.Option(min=0, max=1, help="Each head's budget.")] = 0.1,
    model: ModelOption = None,
) -> None:
    """Train domain experts and calibrate their router. Installs nothing."""

    names = [snake(file.stem) for file in files]
    if len({*names, "", "router"}) < len(files) + 2:
        raise InputError('build: each file needs a name of its own, and none can be "router".')
    if out.exists():
        raise InputError(f"{out}: it exists already. Choose a new folder.")
    families = {name: [case for _, case in read_cases(file)] for name, file in zip(names, files, strict=True)}
    try:
        routing.build(shared_model(model), families, out, false_activations, print)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}.") from None
    print(f"To use them: guardrail experts install {out / '*.safetensors'}")
