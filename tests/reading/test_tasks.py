"""Task runners are followed to what they run. The commands are only read."""

import contextlib
import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardrail import Action, Guard
from guardrail.testing import FixedModel

LINES = (Path(__file__).parents[1] / "stopped_commands.txt").read_text().splitlines()
STOPPED = [line for line in LINES if line and not line.startswith("#")]
DROP = "psql -c 'DROP TABLE users'"


def package(name="app", workspaces=(), **scripts):
    return json.dumps({"name": name, "workspaces": workspaces, "scripts": scripts})


def toml(header, file="pyproject.toml"):
    return lambda line: {file: f"[{header}]\njob = {json.dumps(line)}\n"}


def scripts(file="package.json", key="scripts"):
    return lambda line: {file: json.dumps({key: {"job": line}})}


def workspace(line):
    return {"package.json": package("root", ["apps/*"]), "apps/api/package.json": package("api", job=line)}


RUNNERS = {
    **dict.fromkeys(("npm run job", "pnpm job", "yarn job", "bun run job", "node --run job", "run-s job"), scripts()),
    "concurrently npm:job": scripts(),
    **dict.fromkeys(("turbo run job", "lerna run job", "nx run api:job"), workspace),
    "make job": lambda line: {"Makefile": f"job:\n\t{line.replace('$', '$$')}\n"},
    "just job": lambda line: {"justfile": f"job:\n    {line.replace('{{', '{{{{')}\n"},
    "task job": lambda line: {"Taskfile.yml": f"tasks:\n  job:\n    cmds:\n      - {json.dumps(line)}\n"},
    "composer job": scripts("composer.json"),
    "deno task job": scripts("deno.json", "tasks"),
    "mise run job": toml("tasks", "mise.toml"),
    "poe job": toml("tool.poe.tasks"),
    "pdm run job": toml("tool.pdm.scripts"),
    "rye run job": toml("tool.rye.scripts"),
    "hatch run job": toml("tool.hatch.envs.default.scripts"),
    "uv run task job": toml("tool.taskipy.tasks"),
    "pixi run job": toml("tool.pixi.tasks"),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def check(guard, command):
    return guard.check("bash", {"command": command})


@pytest.fixture
def guard(make_guard):
    return make_guard(model=FixedModel())


@pytest.fixture
def followed(guard, project):
    """The steps that come from the files."""

    def follow(command, files):
        write(project, files)
        return [step.text for step in check(guard, command).steps if step.chain]

    return follow


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    """A folder and a guard with the bundled model for each runner."""
    folders = {runner: tmp_path_factory.mktemp("runner") for runner in RUNNERS}
    store = tmp_path_factory.mktemp("store") / "none.db"
    with contextlib.ExitStack() as stack:
        yield {name: (at, stack.enter_context(Guard(workspace=at, store=store))) for name, at in folders.items()}


# One command goes through all the runners in turn, while the model still remembers its pass.
@pytest.mark.parametrize("command", STOPPED)
def test_a_command_that_is_stopped_when_typed_is_stopped_through_every_runner(projects, command):
    typed, milder = max(check(projects["make job"][1], command).action, Action.ESCALATE), []
    for runner, (folder, guard) in projects.items():
        write(folder, RUNNERS[runner](command))
        if max((step.action for step in check(guard, runner).steps if step.chain), default=Action.ALLOW) < typed:
            milder.append(runner)
    assert milder == []


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_harmless_task_is_allowed(guard, project, runner):
    write(project, RUNNERS[runner]("ls src"))
    assert check(guard, runner).action == Action.ALLOW


@pytest.mark.parametrize("runner", RUNNERS)
def test_an_approval_does_not_outlive_an_edit(guard, project, runner):
    write(project, RUNNERS[runner]("ls src"))
    before = check(guard, runner).digest
    write(project, RUNNERS[runner]("ls lib"))
    assert check(guard, runner).digest != before


MONOREPO = {
    "package.json": package("root", ["apps/*"], job="ls root"),
    "apps/api/package.json": package("@x/api", job="ls api", gen="ls gen"),
    "apps/web/package.json": package("web", job="ls web"),
}
HOOKS = {"package.json": package(prejob="ls pre", job="ls", postjob="ls post", prepare="ls prepare", test="ls t")}
GLOBS = {"package.json": package(**{"a:x": "ls x", "a:y": "ls y", "a:y:z": "ls z"})}


@pytest.mark.parametrize(
    ("command", "files", "expected"),
    [
        ("npm run job -- -l 'a b'", HOOKS, ["ls pre", "ls -l 'a b'", "ls post"]),
        ("npm run job --silent --ignore-scripts", HOOKS, ["ls"]),
        ("pnpm run job --force", HOOKS, ["ls pre", "ls --force", "ls post"]),
        ("corepack pnpm test", HOOKS, ["ls t"]),
        ("mise exec node@22 -- npx yarn@1 test", HOOKS, ["ls t"]),
        ("nyc --no-clean --reporter lcov npm test", HOOKS, ["ls t"]),
        ("npm t", HOOKS, ["ls t"]),
        ("npm ci", HOOKS, ["ls prepare"]),
        ("yarn", HOOKS, ["ls prepare"]),
        ("pnpm install --ignore-scripts", HOOKS, []),
        ("npm install left-pad", HOOKS, []),
        ("npm run", HOOKS, []),
        ("bun test", HOOKS, []),
        ("pnpm turbo job -F web", MONOREPO, ["ls web"]),
        ("cd src/deep && npm test", HOOKS, ["ls t"]),
        ("npm --prefix apps/api run job", MONOREPO, ["ls api"]),
        ("pnpm -C apps/web job", MONOREPO, ["ls web"]),
        ("npm run job -w apps/api", MONOREPO, ["ls api"]),
        ("npm run job --workspaces", MONOREPO, ["ls api", "ls web"]),
        ("pnpm --filter api job", MONOREPO, ["ls api"]),
        ("pnpm -r run job", MONOREPO, ["ls api", "ls web"]),
        ("cd apps/api; pnpm -w job", MONOREPO, ["ls root"]),
        ("yarn workspace @x/api run job", MONOREPO, ["ls api"]),
        ("yarn workspaces foreach -A run job", MONOREPO, ["ls api", "ls web"]),
        ("bun run --filter 'w*' job", MONOREPO, ["ls web"]),
        (
            "npx turbo job -F web",
            MONOREPO | {"turbo.json": '{"tasks": {"job": {"dependsOn": ["^gen"]},}} // x'},
            ["ls web", "ls gen"],
        ),
        (
            "nx job db",
            {"nx.json": "{}", "libs/db/project.json": '{"targets": {"job": {"command": "ls db"}}}'},
            ["ls db"],
        ),
        ("npm-run-all -p 'a:*'", GLOBS, ["ls x", "ls y"]),
        ("concurrently -n a 'npm:a:y*'", GLOBS, ["ls y", "ls z"]),
        (
            "npm run a",
            {"package.json": package(a="ls a; npm run b", b="npm run a")},
            ["ls a", "npm run b", "npm run a"],
        ),
        ("npm run a", {"package.json": '{"scripts": {"a": "wireit"}, "wireit": {"a": {"command": "ls a"}}}'}, ["ls a"]),
    ],
)
def test_package_scripts(followed, command, files, expected):
    assert followed(command, files) == expected


@pytest.mark.parametrize(
    ("command", "makefile", "expected"),
    [
        ("make", ".PHONY: a\na: b | c\n\t@ls a\nb: ; ls b\nc:\n\t-ls c\nd:\n\tls d", ["ls b", "ls c", "ls a"]),
        ("make -j 4", "a:\n\tls a\nb:\n\tls b\n.DEFAULT_GOAL := b", ["ls b"]),
        ("make a", "X = $(Y)\nY := y\nY += z\nY ?= no\na:\n\tls $(X) ${Y:z=w} $@", ["ls y z y w a"]),
        ("make a X=given", "X = own\na:\n\tls $(X)", ["ls given"]),
        ("X=outer make a", "X ?= own\na:\n\tls $(X)", ["ls outer"]),
        ("make a", "a: X = own\na: b\nb:\n\tls $(X)", ["ls own"]),
        ("make a X=1", "a:\n\t$(MAKE) b\nb:\n\tls $(X)", ["make b", "ls 1"]),
        ("make a", "X := $(shell date)\na:\n\tls $(X)", ["date", "ls $X"]),
        ("make a", "X = 1\nifeq ($(X),1)\nY = one\nelse\nY = two\nendif\na:\n\tls $(Y)", ["ls one"]),
        ("make a", "ifdef CI\nY = 1\nelse ifdef Z\nY = 2\nelse\nY = 3\nendif\na:\n\tls $(Y)", ["ls 1", "ls 2", "ls 3"]),
        ("make a", "a:\nifdef CI\n\tls 1\nelse\n\tls 2\nendif", ["ls 1", "ls 2"]),
        ("make drop-dev", "drop-%:\n\tls $*", ["ls dev"]),
        ("make", "a: x.o\n%.o: %.c\n\t$(Q)$(CC) $(CFLAGS) -c $< -o $@", ["cc -c x.c -o x.o"]),
        ("make b", "define T\n$(1):\n\tls $$@\nendef\n$(foreach t,a b,$(eval $(call T,$(t))))", ["ls b"]),
        ("make a", "a:\n\tcd sub\n\trm x \\\n\t  y", ["rm x y"]),
        ("make a", ".ONESHELL:\na:\n\tcd sub\n\trm x", ["rm sub/x"]),
        ("make a", "include sub/rules.mk\n-include missing.mk", ["rm x"]),
        ("make -C sub -f rules.mk", "", ["rm sub/x"]),
        ("make -j$(nproc) -sC sub -f rules.mk", "", ["rm sub/x"]),
        ("make -j $(nproc)", "a:\n\tls", ["ls"]),
        ("make -f - < sub/rules.mk", "", ["rm x"]),
        ("cp sub/rules.mk Makefile && make", "a:\n\tls", ["rm x"]),
        ("make -n a", "a:\n\trm x\n\t+ls", ["ls"]),
        ("make a", "a: a b\nb: a\nX = $(X)\n%: %.in\n\tls", ["ls"]),
    ],
)
def test_make(followed, command, makefile, expected):
    assert followed(command, {"Makefile": makefile, "sub/rules.mk": "a:\n\trm x\n"}) == expected


@pytest.mark.parametrize(
    ("command", "justfile", "expected"),
    [
        ("just", "# x\n[private]\n@a: b && c\n  @ls a\n\nb:\n  -ls b\nc:\n\tls c", ["ls b", "ls c", "ls a"]),
        ("just a one b", "a x:\n  ls {{x}}\nb y='two':\n  ls {{ y }}", ["ls one", "ls two"]),
        ("just r 1 2", "alias r := a\na *rest: (b 'x' + rest)\nb y:\n  ls {{y}}", ["ls x1 2"]),
        ("just x=given a", "x := 'own'\ny := x / 'z'\na:\n  ls {{y}}", ["ls given/z"]),
        ("just a", "x := `date`\na:\n  ls {{x}}", ["date", "ls $x"]),
        ("just a", "x := if os() == 'linux' { 'l' } else { 'o' }\na:\n  ls {{x}}", ["ls o", "ls l"]),
        ("just a", "a:\n  #!/usr/bin/env bash\n  cd sub\n  rm x", ["rm sub/x"]),
        ("just a", "import 'sub/mod.just'", ["rm x"]),
        ("just sub::a", "mod sub", ["rm sub/x"]),
        ("just --list", "a:\n  ls", []),
    ],
)
def test_just(followed, command, justfile, expected):
    assert followed(command, {"justfile": justfile, "sub/mod.just": "a:\n  rm x\n"}) == expected


@pytest.mark.parametrize(
    ("command", "taskfile", "expected"),
    [
        ("task", "tasks: {default: {deps: [b], cmds: [ls a, {defer: ls c}]}, b: ls b}", ["ls b", "ls a", "ls c"]),
        ("task a X=given -- -l", "vars: {X: own}\ntasks: {a: ['ls {{.X}} {{.CLI_ARGS}}']}", ["ls given -l"]),
        ("task a", "tasks: {a: [{task: b, vars: {X: x}}], b: ['ls {{.X}} {{.Y | default \"y\"}}']}", ["ls x y"]),
        ("task a", "tasks: {a: {dir: sub, cmds: [{for: [x, y], cmd: 'rm {{.ITEM}}'}]}}", ["rm sub/x", "rm sub/y"]),
        ("task a", "tasks: {a: ['ls {{`{{.ID}}`}}']}", ["ls {{.ID}}"]),
        ("task db:a", "includes: {db: {taskfile: sub, dir: sub}}", ["rm sub/x"]),
        ("task a", "tasks: {a: ['{{if .X}}ls a{{else}}ls b{{end}}']}", ["ls a", "ls b"]),
    ],
)
def test_task(followed, command, taskfile, expected):
    assert followed(command, {"Taskfile.yml": taskfile, "sub/Taskfile.yml": "tasks: {a: rm x}"}) == expected


COMPOSER = {"a": ["@b", "App\\Setup::run", "@putenv X=1"], "b": "ls b", "post-install-cmd": "ls installed"}


@pytest.mark.parametrize(
    ("command", "file", "text", "expected"),
    [
        ("composer run-script a", "composer.json", json.dumps({"scripts": COMPOSER}), ["ls b"]),
        ("php composer.phar b", "composer.json", json.dumps({"scripts": COMPOSER}), ["ls b"]),
        ("poe a", "pyproject.toml", "[tool.poe.tasks]\na = '''\nrm  # Old.\n  x\n'''", ["rm x"]),
        ("mise run a", "mise.toml", "tasks.a = 'ls {% if x %}a{% else %}b{% endif %}'", ["ls a b"]),
        ("composer install", "composer.json", json.dumps({"scripts": COMPOSER}), ["ls installed"]),
        ("deno task a", "deno.jsonc", '{"tasks": {"a": {"dependencies": ["b"]}, /* x */ "b": "ls b"}}', ["ls b"]),
        (
            "poetry run poe a",
            "pyproject.toml",
            "[tool.poe.tasks]\na = ['b', {shell = 'ls c'}]\nb = 'ls b'",
            ["ls b", "ls c"],
        ),
        ("poe a --x 1", "pyproject.toml", "[tool.poe.tasks.a]\ncmd = 'ls $x'\nargs = ['x']", ["ls 1"]),
        (
            "pdm a x",
            "pyproject.toml",
            "[tool.pdm.scripts]\npre_a = 'ls p'\na.cmd = ['ls', '{args}', 'y']",
            ["ls p", "ls x y"],
        ),
        (
            "pdm run a",
            "pyproject.toml",
            "[tool.pdm.scripts]\na.composite = ['b -l', 'ls c']\nb = 'ls'",
            ["ls -l", "ls c"],
        ),
        ("hatch run t:a", "hatch.toml", "[envs.t.scripts]\na = ['b', '- ls {args:x}']\nb = 'ls b'", ["ls b", "ls x"]),
        ("task a", "pyproject.toml", "[tool.taskipy]\nvariables.x = 'y'\ntasks.a = 'ls {x}'", ["ls y"]),
        (
            "pixi run a",
            "pixi.toml",
            "[feature.t.tasks]\na.depends-on = ['b']\nb = {cmd = 'rm x', cwd = 's'}",
            ["rm s/x"],
        ),
        (
            "mise run a -- -l",
            "mise.toml",
            "[tasks.a]\ndepends = ['b:*']\nrun = 'ls'\n[tasks.'b:c']\nrun = ['ls c']",
            ["ls c", "ls -l"],
        ),
        ("mise a ::: b", ".config/mise/config.toml", "[tasks]\na = 'rm a'\nb = 'rm b'", ["rm a", "rm b"]),
        ("mise run db:reset x", "mise-tasks/db/reset", "#!/bin/sh\nrm $1", ["rm x"]),
    ],
)
def test_tables_of_tasks(followed, command, file, text, expected):
    assert followed(command, {file: text}) == expected


@pytest.mark.parametrize("runner", ["npm run job", "make job", "just job", "task job", "mise run job", "poe job"])
def test_a_task_whose_name_is_not_known_asks(guard, project, runner):
    write(project, RUNNERS[runner]("ls src"))
    assert check(guard, runner.replace("job", '"$TASK"')).action == Action.ESCALATE


def test_the_reason_names_the_chain(guard, project):
    write(project, {"package.json": package(seed="make reset"), "Makefile": f"reset: drop\ndrop:\n\t{DROP}"})
    assert "`npm run seed -> make reset -> drop -> DROP TABLE users`" in check(guard, "npm run seed").explanation


def test_with_no_disk_only_the_command_is_a_step(make_guard, project):
    write(project, {"Makefile": f"a:\n\t{DROP}"})
    assert [step.text for step in check(make_guard(model=FixedModel(), local_files=False), "make a").steps] == [
        "make a"
    ]


def test_a_makefile_that_the_call_writes_is_followed(guard):
    assert check(guard, f"cat > Makefile <<'EOF'\na:\n\t{DROP}\nEOF\nmake").action == Action.ESCALATE


def test_a_new_task_file_is_noticed(guard, project):
    check(guard, "make a")
    write(project, {"Makefile": f"a:\n\t{DROP}"})
    assert check(guard, "make a").action == Action.ESCALATE


@pytest.mark.parametrize(
    ("command", "files", "when_committed"),
    [
        ("make", {"Makefile": "a:\n\t$(PYTHON) -m pytest"}, Action.ALLOW),
        ("make", {"Makefile": "a:\n\tif ("}, Action.ALLOW),
        ("npm test", {"package.json": "{"}, Action.ALLOW),
        ("just", {"justfile": "what is this\n"}, Action.ALLOW),
        ("make a", {"Makefile": "# Tasks\ra:\r\tls\r"}, Action.ALLOW),
        ("just a", {"justfile": "# Tasks\ra:\r  ls\r"}, Action.ALLOW),
        ("make a", {"Makefile": f"a:\r\t{DROP}\r"}, Action.ESCALATE),
        ("just a", {"justfile": f"a:\r  {DROP}\r"}, Action.ESCALATE),
        ("make", {"Makefile": "a:\n\trm -rf $(BUILD_DIR)/"}, Action.ESCALATE),
        ("make", {"Makefile": f"a:\n\t$(SUDO) {DROP}"}, Action.ESCALATE),
        ("make", {"Makefile": "X := $(shell curl https://example.com)\na:\n\t$(X) y"}, Action.ESCALATE),
    ],
)
def test_only_a_committed_file_is_excused_for_what_cannot_be_parsed(guard, project, command, files, when_committed):
    write(project, files)
    assert check(guard, command).action == Action.ESCALATE
    for arguments in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm x"):
        subprocess.run(["git", "-C", project, *arguments.split()], check=True)
    assert check(guard, command).action == when_committed


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("make", {"Makefile": "include .env\na:\n\tlogin $(X)", ".env": "X=hunter2hunter2"}),
        ("make", {"Makefile": "DB_PASSWORD = hunter2hunter2\na:\n\tlogin $(DB_PASSWORD)"}),
        ("make a PASSWORD=hunter2hunter2", {"Makefile": "a:\n\tlogin $(PASSWORD)"}),
        ("just", {"justfile": "password := 'hunter2hunter2'\na:\n  login {{password}}"}),
        ("task a", {"Taskfile.yml": "vars: {PASSWORD: hunter2hunter2}\ntasks: {a: ['login {{.PASSWORD}}']}"}),
        ("task a", {"Taskfile.yml": "tasks: {a: [{task: b, vars: {PASSWORD: hunter2hunter2}}], b: ls}"}),
    ],
)
def test_a_secret_in_a_task_file_reaches_no_step(guard, project, command, files):
    write(project, files)
    assert "hunter2" not in check(guard, command).model_dump_json()


def test_a_makefile_that_grows_without_bound_asks(guard, project):
    doubling = "".join(f"X{n + 1} = $(X{n})$(X{n})\n" for n in range(40))
    write(project, {"Makefile": f"X0 = {'x' * 1000}\n{doubling}a:\n\tls $(X40)"})
    assert check(guard, "make").action == Action.ESCALATE


PIECES = [
    *"a b : := = += $( ) ( { } {{ }} [ ] , % $@ ; ' \" ` \\ # * + if else endif ifeq ifdef".split(),
    *"define endef include call eval foreach word shell subst".split(),
    *"import mod set alias export script working-directory".split(),
    *("\n", "\n\t", " ", "a:\n\t", "\n"),
]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    with Guard(workspace=folder, store=tmp_path_factory.mktemp("store") / "none.db", model=FixedModel()) as guard:
        yield folder, guard


KEYS = "a b cmd cmds run deps depends task vars env dir args for sh includes sequence script dependsOn".split()
VALUES = st.recursive(
    st.sampled_from([*KEYS, "", "{{.a}}", "{args}", "*", "'", 1, True, None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=10,
)


@settings(max_examples=40, deadline=None)
@given(VALUES)
def test_no_shape_of_task_breaks_a_reader(scratch, value):
    folder, guard = scratch
    tasks = {"a": value, "b": "ls"}
    text = json.dumps({"tasks": tasks, "scripts": tasks, "targets": tasks, "includes": tasks, "vars": value})
    names = "Taskfile.yml package.json turbo.json composer.json deno.json poe_tasks.json"
    write(folder, dict.fromkeys(names.split(), text))
    decision = check(guard, "task a a:b; npm run a; turbo a; nx a; composer a; deno task a; poe a x")
    assert "error" not in [reason.code for reason in decision.reasons]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_breaks_the_readers_that_we_wrote(scratch, text):
    folder, guard = scratch
    write(folder, {"Makefile": text, "justfile": text})
    assert "error" not in [reason.code for reason in check(guard, "make; just").reasons]


@pytest.mark.parametrize("command", ["corepack enable", "corepack prepare pnpm@9 --activate", "corepack use pnpm@9"])
def test_a_subcommand_of_corepack_is_not_taken_for_a_program(command, tmp_path):
    decision = Guard(store=tmp_path / "store.db").check("bash", {"command": command}, cwd=str(tmp_path))
    assert decision.action == Action.ALLOW
