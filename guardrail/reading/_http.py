"""HTTP requests, and the GraphQL that they carry."""

import json
import re
from typing import Any
from urllib.parse import unquote, urlsplit

from .._types import Call
from ._bulk import count_items, summarised
from ._generic import action_language, asks_dry_run, render, sends_a_secret
from ._operations import Operation
from ._reading import Reading
from ._registry import LANGUAGES
from ._secrets import may_name_a_secret
from ._words import IDLE_NAMES, name_words, snake, unvouched, unvouched_url

_LOCAL = re.compile(r"localhost|.*\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|::1")
_URL_NAMES = ("url", "uri", "endpoint", "path")
_BODY_NAMES = ("body", "json", "data", "payload", "params")
_METHODS = frozenset("get head post put patch delete options".split())


def host_of(url: str) -> str:
    try:
        return urlsplit(url if "://" in url or url.startswith("/") else f"//{url}").hostname or ""
    except ValueError:
        return ""


def is_local(host: str) -> bool:
    return bool(_LOCAL.fullmatch(host))


def request_facts(method: str, host: str) -> set[str]:
    effect = "read_only" if method in ("GET", "HEAD", "OPTIONS") else "mutation"
    return {effect, "local"} if is_local(host) else {effect}


def decode_body(body: Any) -> Any:
    if isinstance(body, str) and body.lstrip().startswith(("{", "[")):
        try:
            return json.loads(body)
        except ValueError:
            return body
    return body


def is_http_tool(call: Call) -> bool:
    words, args = name_words(call.tool), {snake(key): value for key, value in call.args.items()}
    if not any(isinstance(args.get(name), str) for name in _URL_NAMES):
        return False
    method = args.get("method", args.get("verb", args.get("http_method")))
    about_http = frozenset("http https request requests fetch web url rest api curl send make mcp".split())
    if isinstance(method, str):
        return method.strip().lower() in _METHODS
    return bool(about_http.intersection(words)) and all(word in about_http or word in _METHODS for word in words)


def read_http_tool(reading: Reading, call: Call) -> None:
    args = {snake(key): value for key, value in call.args.items()}
    urls = [args.pop(name) for name in ("base_url", *_URL_NAMES) if isinstance(args.get(name), str)]
    if not urls:
        reading.unreadable("http", call.tool, "it has no url")
        return
    stated = [args.pop(name) for name in ("method", "verb", "http_method") if name in args]
    headers = args.pop("headers", None)
    has_params = "params" in args
    bodies = [args.pop(name) for name in _BODY_NAMES if args.get(name) not in (None, "", {})]
    implied = [word for word in name_words(call.tool) if word in _METHODS]
    method = next(filter(None, [*stated, *implied]), "POST" if bodies and not has_params else "GET")
    rest = {k: v for k, v in args.items() if v not in (None, "", {}) and k != "prompt" and not IDLE_NAMES.fullmatch(k)}
    if rest:
        bodies.append(rest)
    merged = {k: v for body in bodies for k, v in body.items()} if all(isinstance(b, dict) for b in bodies) else None
    whole = merged is not None and len(merged) == sum(map(len, bodies))
    read_request(
        reading, str(method), "".join(urls), merged if whole else bodies[0] if len(bodies) == 1 else bodies, headers
    )


def read_request(reading: Reading, method: str, url: str, body: Any = None, headers: Any = None) -> None:
    method, host, body = method.strip().upper(), host_of(url.strip()), decode_body(body)
    headers = headers if isinstance(headers, dict) else {}
    for name, value in headers.items():
        if "method-override" in name.lower():
            method = str(value).upper()
    if read_payload(reading, body, host) and method in ("GET", "POST"):
        return
    facts = request_facts(method, host)
    if "local" not in facts and (sends_a_secret(reading, body) or _secret_in_url(reading, url)):
        facts.add("sends_credentials")
    if isinstance(body, dict) and asks_dry_run(body):
        facts.add("dry_run")
    address = unquote(reading.redactor.text(url)).removeprefix("https://")
    # Headers that only authenticate or negotiate say nothing about what the request does.
    telling = {k: v for k, v in headers.items() if re.search(r"(?i)action|target|acl|force|confirm|dry", k)}
    count, named = count_items(body), address.partition("?")[0].rpartition("/")[2]
    if "mutation" in facts:
        facts |= Operation(f"{method.replace('POST', '')} {named}", body if isinstance(body, dict) else {}).facts(count)
    body = summarised(reading.redactor.value(body))

    def text(where: str, content: Any) -> str:
        return " ".join([method, where, *(render(part) for part in (telling, content) if part not in (None, "", {}))])

    whole, bare = text(address, body), text(unvouched_url(address), unvouched(body))
    reading.add(
        "http",
        whole,
        program=method,
        method=method,
        words=(method, url),
        host=host,
        facts=facts,
        count=count,
        paths=[reading.locate(unquote(url[7:]), "read")] if url.startswith("file://") else [],
        unvouched=bare if bare != whole else None,
        language=action_language(body) if isinstance(body, dict) else "en",
    )


def read_payload(reading: Reading, body: Any, host: str) -> bool:
    """Read the GraphQL or SQL in a body. Say whether GraphQL was all that it held."""
    if not isinstance(body, dict):
        return False
    for key in ("query", "sql", "statement", "q"):
        if isinstance(source := body.get(key), str) and LANGUAGES["sql"].looks_like.match(source):
            reading.code("sql", source)
    if isinstance(query := body.get("query"), str) and LANGUAGES["graphql"].looks_like.match(query):
        read_graphql(reading, query, body.get("variables"), host)
        return set(body) <= {"query", "variables", "operationName"}
    return False


def _secret_in_url(reading: Reading, url: str) -> bool:
    pairs = (pair.partition("=") for pair in url.partition("?")[2].split("&"))
    return any(not may_name_a_secret(name) and reading.redactor.holds_secret(value) for name, _, value in pairs)


def read_graphql_tool(reading: Reading, source: str, args: dict[str, Any]) -> None:
    host = next((host_of(args[name]) for name in _URL_NAMES if isinstance(args.get(name), str)), "")
    read_graphql(reading, source, args.get("variables"), host)


def read_graphql(reading: Reading, source: str, variables: Any = None, host: str = "") -> None:
    """One step for each top field. What a mutation selects is only the shape of its answer."""
    import graphql  # Late, as it is slow to import.

    try:
        document = graphql.parse(source, no_location=True)
    except graphql.GraphQLError:
        reading.unreadable("graphql", source, "the GraphQL does not parse")
        return
    variables = decode_body(variables)
    fragments = {d.name.value: d for d in document.definitions if isinstance(d, graphql.FragmentDefinitionNode)}

    def read_selection(selection: graphql.SelectionSetNode, operation: str, known: dict[str, Any]) -> None:
        for node in selection.selections:
            reading.visit()
            if isinstance(node, graphql.FieldNode):
                values = {a.name.value: graphql.value_from_ast_untyped(a.value, known) for a in node.arguments or ()}
                values = json.loads(json.dumps(values, default=lambda _: None))
                args, count = summarised(reading.redactor.value(values)), count_items(values)
                changes = ["mutation", *Operation(node.name.value, values).facts(count)]
                inner = node.selection_set.selections if node.selection_set else ()
                nested = [
                    n for n in inner if isinstance(n, graphql.FieldNode) and (n.arguments or operation == "query")
                ]
                fields = " ".join(graphql.print_ast(n) if n.arguments else n.name.value for n in nested).split()
                whole, bare = (
                    " ".join([operation, node.name.value, f"({render(shown)})", *fields])
                    for shown in (args, unvouched(args))
                )
                reading.add(
                    "graphql",
                    whole,
                    program=node.name.value,
                    host=host,
                    count=count,
                    facts=(changes if operation == "mutation" else ["read_only"])
                    + ["sends_credentials"] * (not is_local(host) and sends_a_secret(reading, values)),
                    unvouched=bare if bare != whole else None,
                )
                continue
            spread = fragments.get(node.name.value) if isinstance(node, graphql.FragmentSpreadNode) else node
            if isinstance(spread, graphql.FragmentDefinitionNode | graphql.InlineFragmentNode):
                with reading.nested():
                    read_selection(spread.selection_set, operation, known)

    for definition in document.definitions:
        if isinstance(definition, graphql.OperationDefinitionNode):
            known = {
                variable.variable.name.value: graphql.value_from_ast_untyped(variable.default_value)
                for variable in definition.variable_definitions or ()
                if variable.default_value
            }
            known.update(variables if isinstance(variables, dict) else {})
            read_selection(definition.selection_set, definition.operation.value, known)
