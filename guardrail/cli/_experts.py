"""`guardrail experts`."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from .._display import aligned, printable
from .._guard import Guard
from .._types import GuardrailError, InputError
from ..learning import read_cases, routing
from ..learning.teaching import Teacher
from ..model import LocalModel, read_file, shared_model, write_new
from ..model.experts import Package, Registry, Taught, open_stored
from ..reading import snake
from ..store import Store
from . import _teach
from ._options import JsonOption, ModelOption, PolicyOption, StoreOption

app = typer.Typer(help="Manage the experts and the calibration.", no_args_is_help=True)
_Name = Annotated[str, typer.Argument(help="As `experts list` shows it. The part before the colon may be left out.")]
_Version = Annotated[int | None, typer.Option(min=1, max=2**31, help="Default: the active one.")]


@contextlib.contextmanager
def _registry(store: str | None) -> Iterator[Registry]:

    with Store(store) as opened:
        yield Registry(opened.packages)


def _states(registry: Registry, anchor: LocalModel) -> Iterator[dict[str, Any]]:
    for row in registry.active():
        state = "ok" if row.anchor == anchor.revision else "foreign"
        try:
            package = open_stored(row.content, row.name, row.version, row.digest)
            if state == "ok":
                package.check_fit(anchor, package.label)
        except GuardrailError:
            state = "damaged"
        yield {**{key: getattr(row, key) for key in ("name", "version", "kind", "anchor", "text")}, "state": state}


@app.command("list")
def list_experts(store: StoreOption = None, model: ModelOption = None, as_json: JsonOption = False) -> None:
    """Show what is installed, and verify each package."""
    with _registry(store) as registry:
        found = list(_states(registry, shared_model(model)))
    if as_json:
        print(json.dumps(found))
        return
    rows = [[printable(f"{one[key]!s:.90}") for key in ("name", "version", "state", "text")] for one in found]
    print(aligned([["name", "version", "state", "about"], *rows]) if rows else "No experts are installed.")
    states = {one["state"] for one in found}
    if "damaged" in states:
        print("What needs a damaged one escalates. Install its export again, teach it again, or roll it back.")
    if "foreign" in states:
        print("A foreign one belongs to another anchor. Run `guardrail experts refit`, calibrate again, or remove it.")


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
    lines = [package.label, about.text, f"anchor {about.anchor}, digest {package.digest}", "", "History"]
    lines += [f"  {time}  {verb:<8}  {f'version {left}' if left else 'none'}" for time, verb, left in history]
    if isinstance(about, Taught):
        lines += ["", "Examples"]
        lines += [f"  {'ask' if e.asks else 'allow':<5}  {e.step.text}  ({e.origin})" for e in about.teaching.examples]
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
    """After a change of anchor, train each taught expert again from its own examples."""

    pipeline = Guard(policy=policy, model=model, store=store).pipeline
    with _registry(store) as registry:
        teacher, found = Teacher(pipeline, registry), list(_states(registry, pipeline.assessor.anchor))
        for one in (one for one in found if one["state"] != "ok"):
            if (one["kind"], one["state"]) == ("taught", "foreign"):
                _teach.show(teacher.teach(one["name"], []))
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
