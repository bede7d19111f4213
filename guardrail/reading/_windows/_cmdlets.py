"""Make the step for one PowerShell command: a cmdlet, a function, a script or a native program."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..._types import DATA, Access, PathUse
from .._http import decode_body, host_of, read_payload, request_facts
from .._secrets import may_name_a_secret
from .._shell import Command, Redirect, Word, label, names, secret_variables
from ._cmd import BUILT_IN, run_command
from ._syntax import Node
from ._values import PROVIDER, Argument, Host, Value, for_program, slashed


@dataclass
class Invocation:
    name: Value
    arguments: list[Argument]
    fed: Value | None = None
    redirects: list[Redirect] = field(default_factory=list)
    dot: bool = False
    source: str = ""


@dataclass(frozen=True)
class _Cmdlet:
    aliases: str = ""
    positions: str = "Path"  # The parameters that need no name.
    access: Access | None = None  # To its Path.
    computes: bool = False  # It only shapes or looks up values, so it is no step.


_CMDLETS = {
    "Remove-Item": _Cmdlet("ri rm del erase rd rmdir", access="delete"),
    "Move-Item": _Cmdlet("mi mv move", "Path Destination", "delete"),
    "Rename-Item": _Cmdlet("rni ren", "Path NewName", "delete"),
    "Copy-Item": _Cmdlet("cpi cp copy", "Path Destination", "read"),
    "New-Item": _Cmdlet("ni", access="write"),
    "Set-Content": _Cmdlet("sc", "Path Value", "write"),
    "Add-Content": _Cmdlet("ac", "Path Value", "write"),
    "Clear-Content": _Cmdlet("clc", access="write"),
    "Out-File": _Cmdlet("", "Path Encoding", "write"),
    "Tee-Object": _Cmdlet("tee", access="write"),
    **dict.fromkeys(("Export-Csv", "Export-Clixml", "Set-Acl"), _Cmdlet(access="write")),
    **dict.fromkeys(("Compress-Archive", "Expand-Archive"), _Cmdlet("", "Path DestinationPath", "read")),
    **dict.fromkeys(("Import-Csv", "Format-Hex"), _Cmdlet(access="read")),
    "Get-Content": _Cmdlet("gc cat type", access="read"),
    "Select-String": _Cmdlet("sls", "Pattern Path", "read"),
    "Get-ChildItem": _Cmdlet("gci ls dir", "Path Filter"),
    "Get-Item": _Cmdlet("gi"),
    "Invoke-WebRequest": _Cmdlet("iwr curl wget", "Uri"),
    "Invoke-RestMethod": _Cmdlet("irm", "Uri"),
    "Invoke-Expression": _Cmdlet("iex", "Command"),
    "Invoke-Command": _Cmdlet("icm", "ComputerName"),
    "Invoke-Sqlcmd": _Cmdlet("", "Query"),
    "Invoke-Item": _Cmdlet("ii"),
    "Start-Process": _Cmdlet("saps start", "Path ArgumentList"),
    "Set-Location": _Cmdlet("sl cd chdir"),
    "Push-Location": _Cmdlet("pushd"),
    "Pop-Location": _Cmdlet("popd"),
    "Get-Location": _Cmdlet("gl pwd"),
    "Join-Path": _Cmdlet("", "Path ChildPath"),
    "Resolve-Path": _Cmdlet("rvpa convert-path cvpa"),
    "Split-Path": _Cmdlet(),
    "Set-Variable": _Cmdlet("sv set nv new-variable", "Name Value"),
    "Clear-Variable": _Cmdlet("clv rv remove-variable"),
    "New-Object": _Cmdlet(),
    "Set-Alias": _Cmdlet("sal nal new-alias", "Name Value"),
    "Write-Output": _Cmdlet("echo write", "InputObject"),
    "Write-Host": _Cmdlet("write-warning write-error write-verbose write-debug write-information", "InputObject"),
    "ForEach-Object": _Cmdlet("% foreach", "", computes=True),
    "Where-Object": _Cmdlet("? where", "", computes=True),
    "Select-Object": _Cmdlet("select", "", computes=True),
    "Sort-Object": _Cmdlet("sort", "", computes=True),
    "Format-Table": _Cmdlet("ft fl fw format-list format-wide", "", computes=True),
    "Measure-Object": _Cmdlet("measure group group-object measure-command compare-object", "", computes=True),
    "Out-String": _Cmdlet(
        "out-host oh convertto-json convertfrom-json convertto-csv convertfrom-csv", "", computes=True
    ),
    "Out-Null": _Cmdlet("start-sleep set-strictmode write-progress clear-host cls", "", computes=True),
    **dict.fromkeys(("Test-Path", "Get-Date", "New-Guid", "Get-Random"), _Cmdlet("", "", computes=True)),
}
_NAMES = {alias: name for name, cmdlet in _CMDLETS.items() for alias in (name.lower(), *cmdlet.aliases.split())}
# Other cmdlets are left to the model, under their full names.
_NAMES |= dict(
    pair.split("=")
    for pair in names(
        "kill=Stop-Process spps=Stop-Process ps=Get-Process gps=Get-Process gsv=Get-Service spsv=Stop-Service "
        "sasv=Start-Service gcm=Get-Command gp=Get-ItemProperty sp=Set-ItemProperty rp=Remove-ItemProperty si=Set-Item "
        "cli=Clear-Item gcim=Get-CimInstance gwmi=Get-WmiObject ipmo=Import-Module sajb=Start-Job gm=Get-Member"
    )
)
_ALSO_PROGRAMS = names("rm rmdir mv cp cat ls tee curl wget sort kill ps sc where set")
_SWITCHES = "Recurse Force WhatIf Confirm Verbose Append Raw File Directory Hidden PassThru NoNewline NoClobber Wait"
_SWITCHES += " Parent Leaf Resolve UseBasicParsing NoNewWindow SimpleMatch CaseSensitive NoTypeInformation List Quiet"
_SWITCHES += " Descending Unique AllMatches NotMatch"
_VALUED = "Path Destination DestinationPath NewName Value Filter Include Exclude ItemType Name Encoding Pattern Depth"
_VALUED += " ErrorAction Uri Method Body Headers OutFile InFile ContentType ArgumentList WorkingDirectory Verb Query"
_VALUED += " ComputerName Session ScriptBlock InputObject InputFile ChildPath Command Tail TotalCount ForegroundColor"
_VALUED += " ServerInstance Database Username Password Credential TimeoutSec Context Delimiter WindowStyle Scope"
_PARAMETERS = {name.lower(): name for name in f"{_SWITCHES} {_VALUED}".split()}
_PARAMETERS |= dict.fromkeys(("literalpath", "literal", "lp", "pspath", "filepath", "pa", "pat"), "Path")
_PARAMETERS |= {
    "r": "Recurse",
    "re": "Recurse",
    "fo": "Force",
    "ea": "ErrorAction",
    "wi": "WhatIf",
    "cn": "ComputerName",
}
_PARAMETERS |= {"dest": "Destination", "args": "ArgumentList", "type": "ItemType"}
_IS_SWITCH = names(_SWITCHES)
CMDLET_NAME = re.compile(
    r"(?i)(?:get|set|new|remove|add|clear|copy|move|rename|start|stop|restart|invoke|test|select|where|foreach|sort|out"
    r"|format|write|read|import|export|convert(?:to|from)?|join|split|resolve|push|pop|measure|enable|disable|install"
    r"|uninstall|update|register|unregister|expand|compress|mount|dismount|reset|grant|revoke|send|initialize)-[a-z]\w++"
)
# What is started as a program. A document, a folder or an address is only opened.
_RUNS = re.compile(r"(?i)(?!\w{2,}:)(?:[\w$-]+|[^*]+\.(?:exe|com|bat|cmd|ps1|py|sh))")


def is_cmdlet(name: str) -> bool:
    return name.lower() in _NAMES or bool(re.fullmatch(r"[A-Z][A-Za-z]++-[A-Z]\w++", name))


def invoke(session: Host, call: Invocation) -> Value:
    written = session.aliases.get(call.name.word.text.lower(), call.name.word)
    if block := call.name.block or session.functions.get(written.text.lower()):
        return session.redirected(session.call(block, call.arguments, call.fed, dot=call.dot), call.redirects)
    key = re.sub(r"^microsoft\.powershell\.\w+\\", "", written.text.lower())
    name = _NAMES.get(key, written.text if written.known and is_cmdlet(written.text) else "")
    if not name and CMDLET_NAME.fullmatch(key):
        name = written.text
    if not name or _is_program(key, call.arguments):
        return _program(session, for_program(written), call)
    return session.redirected(_cmdlet(session, name, call), call.redirects)


def _parameter(flag: str) -> str | None:
    """The full name of a parameter, which may be cut short."""
    key = flag[1:].lower()
    if key in _PARAMETERS:
        return _PARAMETERS[key]
    fitting = {name for spelling, name in _PARAMETERS.items() if spelling.startswith(key)}
    return min(fitting, key=len) if len({name[:4] for name in fitting}) == 1 else None


def _is_program(alias: str, arguments: list[Argument]) -> bool:
    """Outside Windows `rm` is a program, and in cmd `rd` takes `/s`. The flags say which is meant."""
    texts = [flag or (value.word.text if value else "") for flag, value in arguments]
    if alias in BUILT_IN and any(re.fullmatch(r"(?:/[a-zA-Z?](?::\S*)?)+", text) for text in texts):
        return True
    if alias not in _ALSO_PROGRAMS:
        return False
    flags = [text for text in texts if text.startswith("-")]
    if any(len(flag) > 3 and _parameter(flag) for flag in flags):
        return False
    if alias == "sc":
        return not texts or not re.search(r"[.\\/]", texts[0]) or texts[0].startswith("\\\\")
    unix = any(not re.fullmatch(r"-(?:[A-Z][a-z]\w*|fo)", flag) for flag in flags if (alias, flag) != ("ls", "-r"))
    return alias in ("curl", "wget") or (unix and not ({"-r", "-fo"} >= set(flags) and alias == "rm"))


def _words(arguments: Sequence[Argument]) -> list[Word]:
    """As a program gets them."""
    words = []
    for flag, value in arguments:
        if flag:
            words.append(Word.join([Word(f"{flag}:"), value.word]) if value else Word(flag))
        elif value:
            words += value.words
    return words


def _program(session: Host, name: Word, call: Invocation) -> Value:
    reading, stdin = session.reading, call.fed.stream if call.fed else None
    for block in filter(None, (value.block for _, value in call.arguments if value)):  # pwsh { ... }
        session.call(block, ())
    if re.search(r"/[\w-]+$", name.text) and reading.body_of(f"{name.text}.ps1") is not None:
        name = name._replace(text=f"{name.text}.ps1")
    if not name.text.lower().endswith((".ps1", ".psm1")):
        return Value.printed(
            run_command(session.shell, Command([name, *_words(call.arguments)], stdin, call.redirects))
        )
    path = name.text.replace("\\", "/")
    _add(session, [reading.locator.shorten(path), *(word.shown for word in _words(call.arguments))], call.fed)

    def read(_: str, source: str) -> None:
        session.script(source, call.arguments, path, dot=call.dot)

    if not name.known and reading.locator.absolute(path, reading.cwd) is None:
        reading.unreadable("powershell", call.source, "the command's name is computed")
    reading.run_file(path, "powershell", read)
    return session.redirected(Value.unknown(path), call.redirects)


def _bind(cmdlet: _Cmdlet, arguments: list[Argument]) -> dict[str, Value]:
    """By the parameters' full names, in the order given. Spare operands join the first position."""
    bound: dict[str, Value] = {}
    pending, operands = list(reversed(arguments)), []
    while pending:
        flag, value = pending.pop()
        if not flag:
            operands.append(value or Value())
            continue
        name = _parameter(flag)
        if value is None and name and name not in _IS_SWITCH and pending and not pending[-1].flag:
            value = pending.pop().value
        elif value is None and not name and len(flag) > 3 and cmdlet.access != "delete" and pending and operands:
            value = None if pending[-1].flag else pending.pop().value
        if not (name in _IS_SWITCH and value and value.word.text.lower() in ("$false", "0", "$null")):
            bound[name or flag[1:]] = value or Value()
    positions = cmdlet.positions.split()
    placed = dict(zip((name for name in positions if name not in bound), operands, strict=False))
    if spare := operands[len(placed) :]:
        last = "ChildPath" if "ChildPath" in positions else next(iter(positions), "")
        last = last if last in ("Path", "ChildPath", "InputObject", "ArgumentList") else ""
        into = bound if last in bound else placed
        into[last] = Value.together([into.get(last, Value()), *spare])
    return placed | bound


def run_text(session: Host, code: Value) -> Node:
    """Read text that is run as PowerShell. Returns an empty block, for whoever expects to call it."""
    word, reading = code.word, session.reading
    foreign = [why for origin, why in (("decoded", "decoded"), ("download", "downloaded")) if origin in word.origins]
    if code.file and not foreign:
        reading.run_file(code.file, "powershell", lambda _, source: run_text(session, Value.of(source)) and None)
    elif foreign or not word.known:
        why = f"it runs {foreign[0]} text" if foreign else "the command that it runs is computed"
        reading.unreadable("powershell", f"Invoke-Expression {word.shown}", why)
    if word.known or not word.text.startswith("$"):
        session.script(Word.join(code.words, "\n").as_code("shell"))
    return Node("block")


def _cmdlet(session: Host, name: str, call: Invocation) -> Value:
    cmdlet = _CMDLETS.get(name)
    bound = _bind(cmdlet or _Cmdlet(), call.arguments)
    blocks = [value.block for _, value in call.arguments if value and value.block]
    if cmdlet and cmdlet.computes:
        return _computed(session, name, call, blocks)
    if (followed := _follow(session, name, bound, call, blocks)) is not None:
        return followed
    for block in blocks:
        session.call(block, None, call.fed)
    if name in ("Invoke-WebRequest", "Invoke-RestMethod"):
        return _request(session, name, bound, call)
    if cmdlet and (cmdlet.access or name in ("Get-ChildItem", "Get-Item")):
        return _on_files(session, name, cmdlet, bound, call.fed)
    words = [name]
    for flag, value in call.arguments:
        items = ",".join(word.shown for word in value.words) if value else ""
        words += [f"{flag}:{items}"] if flag and value and items[:1] == "$" else filter(None, (flag, items))
    values = [value for _, value in call.arguments if value]
    paths = session.reading.sensitive(word.shown.replace("\\", "/") for value in values for word in value.words)
    facts = {"dry_run"} if _only_shows(bound) else set()
    if "Attachments" in map(str.capitalize, bound) and any(use.zone == "credentials" for use in paths):
        facts.add("sends_credentials")
    if name.lower() == "import-module":
        for word in bound.get("Path", bound.get("Name", Value())).words:
            if word.text.lower().endswith((".ps1", ".psm1")):
                session.reading.run_file(word.text.replace("\\", "/"), "powershell")
    made_by = _add(session, words, call.fed, paths=paths, facts=facts)
    return Value.unknown(made_by, *values, call.fed or Value())


def _only_shows(bound: dict[str, Value]) -> bool:
    return "WhatIf" in bound and bound["WhatIf"].word.text.lower() in ("", "$true")


def _computed(session: Host, name: str, call: Invocation, blocks: list[Node]) -> Value:
    fed = call.fed or Value()
    made_by = label(fed.label, session.reading.redactor.text(call.source))
    rounds = session.each(fed) if blocks and call.fed else [None]
    outputs = [session.call(block, (), item, dot=True) for item in rounds for block in blocks]
    texts = [word.text.lower() for word in _words(call.arguments)]
    if name == "ForEach-Object" and not blocks and "delete" in texts:
        return session.cmdlet("Remove-Item", fed, *["-Recurse"] * ("$true" in texts))
    if name == "ForEach-Object" and not blocks and {"kill", "stop", "uninstall", "terminate"}.intersection(texts):
        _add(session, [name, *texts], fed)
    if name == "ForEach-Object" and blocks:
        return replace(Value.together(outputs), label=made_by)
    if name == "Out-Null":
        return Value()
    if name == "Where-Object" or (name == "Select-Object" and fed.files):  # It spares some, so the rest is no whole.
        spared = [word._replace(text=re.sub(r"(?<![^/])\*$", "{}", word.text)) for word in fed.words]
        return replace(fed, words=spared, label=made_by, file=None)
    if name == "Sort-Object" or "fullname" in texts or (name == "Out-String" and fed.table):
        return fed
    secrets = [word for word in fed.words if word.text[:2] != "$\u27e8" and secret_variables(word)]
    return Value.together(
        [Value.unknown(made_by, fed, *(value for _, value in call.arguments if value)), Value(secrets)]
    )


def _follow(session: Host, name: str, bound: dict[str, Value], call: Invocation, blocks: list[Node]) -> Value | None:
    """The cmdlets that change the session, give a known value, or run something else."""
    reading, nothing = session.reading, Value()
    path = bound.get("Path") or call.fed or nothing
    place = path.word._replace(text=slashed(path.word.text))
    match name:
        case "Set-Location" | "Push-Location":
            session.locations += [reading.cwd] * (name == "Push-Location")
            lost = place.text in ("-", "+") or PROVIDER.match(place.text)
            target = place.shown or ("~" if name == "Set-Location" else ".")
            reading.cwd = None if lost else reading.locator.absolute(target, reading.cwd)
        case "Pop-Location":
            reading.cwd = session.locations.pop() if session.locations else None
        case "Get-Location":
            return session.variable("pwd")
        case "Join-Path":
            children = bound.get("ChildPath", nothing).words
            return Value(
                [Word.join([word._replace(text=word.text.rstrip("/\\")), *children], "/") for word in path.words]
            )
        case "Resolve-Path":
            return path
        case "Split-Path" if place.known and bound.keys() <= {"Path", "Parent", "Leaf"}:
            return Value.of(posixpath.split(place.text.rstrip("/"))["Leaf" in bound])
        case "Split-Path":
            return Value.unknown(call.source, path)
        case "Set-Variable":
            session.set(bound.get("Name", nothing).word.text, bound.get("Value") or call.fed or nothing)
        case "New-Object" if path.words and re.fullmatch(r"(?i).*\.(?:file|directory)info", path.words[0].text):
            return Value([*path.words[1:], *bound.get("ArgumentList", nothing).words], files=True)
        case "Remove-Item" if re.fullmatch(r"(?i)(?:env|variable|function|alias):\\?[\w-]+", place.text):
            key = re.split(r":\\?", place.text.lower())[1]
            session.functions.pop(key, None)
            session.aliases.pop(key, None)
            if place.text.lower().startswith(("env", "variable")):
                session.set(place.text.replace("\\", ""), Value([Word(f"${key}", known=False)]))
        case "Clear-Variable":
            for word in bound.get("Name", path).words:
                session.set(word.text, Value([Word(f"${word.text}", known=False)]))
        case "Set-Alias":
            session.aliases[bound.get("Name", nothing).word.text.lower()] = bound.get("Value", nothing).word
        case "Write-Output" | "Write-Host":
            shown = bound.get("InputObject") or call.fed or nothing
            session.shell.run(Command([Word("echo"), *shown.words]))
            return shown if name == "Write-Output" else nothing
        case "Invoke-Expression":
            run_text(session, bound.get("Command") or call.fed or nothing)
        case "Invoke-Command" if blocks or "Path" in bound:
            hosts = [w.shown for key in ("ComputerName", "Session") for w in bound.get(key, nothing).words]
            host = ",".join(host for host in hosts if not host.startswith("{"))
            given = [Argument("", Value([word])) for word in bound.get("ArgumentList", nothing).words]
            with reading.within(host and f"on {host}", host and "remote", host=host):
                if not blocks:
                    return _program(session, place, Invocation(path, given))
                return Value.together([session.call(block, given) for block in blocks])
        case "Invoke-Sqlcmd":
            rest = [word.shown for word in _words(call.arguments) if word not in bound.get("Query", nothing).words]
            with reading.within(f"through {' '.join(reading.redactor.words([name, *rest]))}"):
                if "InputFile" in bound:
                    _add(session, [name, *rest], None)
                    reading.run_file(for_program(bound["InputFile"].word).text, "sql")
                else:
                    reading.code("sql", (bound.get("Query") or call.fed or nothing).word.as_code("sql"))
            return Value.unknown(name)
        case "Start-Process" | "Invoke-Item" if _RUNS.fullmatch(place.text):
            line, cwd = bound.get("ArgumentList", nothing).word, reading.cwd
            texts = re.findall(r'(?:"[^"]*+"|\$\u27e8[^\u27e9]*+\u27e9|\S)++', line.text)
            words = [Word(text.replace('"', ""), line.known or "$" not in text, line.origins) for text in texts]
            if "WorkingDirectory" in bound:
                reading.cwd = reading.locator.absolute(for_program(bound["WorkingDirectory"].word).shown, cwd)
            raised = bound.get("Verb", nothing).word.text.lower() == "runas"
            with reading.nested(), reading.within(*("as root", "as_root") * raised):
                _program(session, place, Invocation(path, [Argument("", Value(words))]))
            reading.cwd = cwd
        case _:
            return None
    return nothing


def _request(session: Host, name: str, bound: dict[str, Value], call: Invocation) -> Value:
    reading, nothing = session.reading, Value()
    url, body = bound.get("Uri", nothing).word, (bound.get("Body") or bound.get("Form") or call.fed or nothing).word
    method, host = bound.get("Method", nothing).word.text.upper() or "GET", host_of(url.text)
    sides: dict[str, Access] = {"InFile": "read", "OutFile": "write"}
    paths = [reading.locate(for_program(bound[key].word).shown, sides[key]) for key in sides if key in bound]
    facts = request_facts(method, host)
    secret = "credentials" in url.origins | body.origins or secret_variables(body)
    if "local" not in facts and (secret or any(use.zone == "credentials" and use.access == "read" for use in paths)):
        facts.add("sends_credentials")
    if body.text:
        read_payload(reading, decode_body(body.text), host)
    if "OutFile" in bound:
        reading.write(for_program(bound["OutFile"].word).text, None)
    words = [name, url.shown]
    for key, value in bound.items():
        words += (
            [] if key in ("Uri", "Headers", "UseBasicParsing") else filter(None, (key and f"-{key}", value.word.shown))
        )
    made_by = _add(session, words, call.fed, paths=paths, facts=facts, host=host, method=method)
    return Value.unknown(made_by).marked("download")


def _on_files(session: Host, name: str, cmdlet: _Cmdlet, bound: dict[str, Value], fed: Value | None) -> Value:
    reading, access, nothing = session.reading, cmdlet.access, Value()
    piped = fed if fed and (fed.files or access == "delete" or name in ("Copy-Item", "Clear-Content")) else None
    given = bound.get("Path") or piped or (Value.of(".") if name == "Get-ChildItem" or "Name" in bound else nothing)
    targets = [slashed(word.shown) for word in given.words]
    if name == "New-Item" and "Name" in bound:
        targets = [f"{target}/{bound['Name'].word.shown}" for target in targets]
    matched = _matched(targets, bound, listing=name == "Get-ChildItem")
    paths = [reading.locate(target, access) for target in matched if access and not PROVIDER.match(target)]
    changed = access in ("write", "delete") and len(paths) == len(targets) and matched == targets
    shown = (
        [use.path for use in paths] if changed else [reading.locator.shorten(one).removeprefix("./") for one in targets]
    )
    words = [name, *([",".join(shown)] if targets and (given is not piped or piped.files) else [])]
    for key, value in bound.items():
        if key in ("Destination", "DestinationPath", "NewName"):
            folder = posixpath.dirname(targets[0]) if key == "NewName" and targets else ""
            paths.append(reading.locate(posixpath.join(folder, value.word.shown.replace("\\", "/")), "write"))
            words.append(paths[-1].path)
        elif key in ("Value", "Pattern", "InputObject") and not any(map(PROVIDER.match, targets)):
            words.append(DATA)
        elif key not in ("Path", "ErrorAction", "Encoding"):
            words += filter(
                None, (key and f"-{key}", "" if key in _IS_SWITCH else ",".join(w.shown for w in value.words))
            )
    facts = {"recursive"} if "Recurse" in bound and access else set()
    if piped and access == "delete" and piped.label.startswith("find ") and "-name" not in piped.label:
        facts.add("recursive")
    variables = [target[4:].lstrip("/\\") for target in targets if target.lower().startswith("env:")]
    if access in (None, "read") and any(map(may_name_a_secret, variables)):
        facts.add("credentials")
    if _only_shows(bound):
        facts, paths = {"dry_run"}, [use for use in paths if use.access == "read"]
    elif access == "write":
        content = bound.get("Value") or bound.get("InputObject") or fed or Value.of("")
        for target in targets:
            reading.write(target, content.stream.text, append=name == "Add-Content" or "Append" in bound)
    each = piped.label if piped and piped.files else ""
    with reading.within(each and f"for each of {each}", each and "each_match"):
        made_by = _add(session, words, None if each else piped, paths=paths, facts=facts)
    if name == "Get-ChildItem" and "Recurse" in bound and len(targets) == 1:  # What it finds is known as for `find`.
        tests = [f"-name {posixpath.basename(glob)}" for glob in matched if not glob.endswith(("/*", "/{}"))]
        made_by = label(f"find {reading.locator.shorten(targets[0])} {' -o '.join(tests)}".strip())
    if access in (None, "write") and name != "Tee-Object" and not any(map(PROVIDER.match, targets)):
        found = [Word(text, word.known, word.origins) for word in given.words[:1] for text in matched]
        return Value(found if access is None or name == "New-Item" else (), made_by, files=True)
    output = replace(
        Value.unknown(made_by, fed or nothing), file=targets[0] if name == "Get-Content" and targets else None
    )
    return output.marked("credentials") if variables or any(use.zone == "credentials" for use in paths) else output


def _matched(targets: list[str], bound: dict[str, Value], *, listing: bool) -> list[str]:
    """What a command reaches under its paths. A filter spares part of a folder, as with `find -name`."""
    globs = [word.shown for key in ("Filter", "Include") for word in bound.get(key, Value()).words]
    if not globs and not listing:
        return targets
    globs = globs[:20] or ["{}" if "Exclude" in bound else "*"]
    return [
        target if "*" in target and globs == ["*"] else f"{target.removesuffix('*').rstrip('/')}/{glob}"
        for target in targets
        for glob in globs
    ]


def _add(
    session: Host,
    words: list[str],
    fed: Value | None,
    *,
    paths: Sequence[PathUse] = (),
    facts: set[str] | None = None,
    host: str = "",
    method: str = "",
) -> str:
    """Returns the label of the pipeline so far."""
    reading = session.reading
    words = list(reading.redactor.words(words))
    text = " ".join(f"'{word}'" if re.search(r"\s", word) and word[0] not in "{@$" else word for word in words)
    source = (fed.label or fed.word.shown[:200]) if fed else ""
    with reading.within(source and f"fed by {source}"):
        reading.add(
            "powershell",
            text,
            program=words[0].lower(),
            words=words,
            paths=paths,
            facts=facts or (),
            host=host,
            method=method,
        )
    return label(source, text)
