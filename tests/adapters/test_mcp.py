"""The official SDK's client, the proxy, and a server of fakes."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import mcp
import pytest
import uvicorn
from fake_tools import mcp_server
from hosts import SERVER, WIPE, proxied
from mcp_types import ElicitResult, InputRequiredResult

from guardrail import Approval

PUSH, OTHER = {"command": "git push --force origin a"}, {"command": "git push --force origin b"}
YES = ElicitResult(action="accept", content={"approve": True, "colour": "blue"})


async def agree(*_):
    return YES


@pytest.fixture
def talk(tmp_path, guardrail_home, project):
    def talk(conversation, server=(sys.executable, SERVER, "sdk", tmp_path / "ran"), **options):
        async def connect():
            flags = {"store": guardrail_home / "guardrail.db", "workspace": project}
            async with mcp.Client(proxied(flags, *server), **options) as client:
                return await conversation(client)

        return asyncio.run(connect())

    return talk


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    app = mcp_server(tmp_path_factory.mktemp("http") / "ran").streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        (thread := threading.Thread(target=server.run, args=[[listening]], daemon=True)).start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


@pytest.fixture
def bare(tmp_path):
    return [sys.executable, SERVER, "bare", tmp_path / "ran"]


@pytest.fixture
def ask(project):
    """Send requests to the proxy one by one, as raw JSON-RPC, and return the replies."""

    def ask(server, *requests, **options):
        words = proxied({"workspace": project, **options}, *server)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([words.command, *words.args], **pipes) as proxy:
            replies = []
            for number, (method, params) in enumerate(requests):
                message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
                print(json.dumps(message), file=proxy.stdin, flush=True)
                replies.append(proxy.stdout.readline())
            proxy.communicate()
        return replies

    return ask


def call(name="bash", **args):
    return "tools/call", {"name": name, "arguments": args}


def page(*tools, **more):
    return {"result": {"tools": list(tools), **more}}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_everything_else_is_relayed_and_a_call_may_come_before_any_listing(mode, transport, talk, url, logged):
    progress = []

    async def note(*update):
        progress.append(update[:2])

    async def conversation(client):
        assert client.protocol_version == {"legacy": "2025-11-25", "auto": "2026-07-28"}[mode]
        counted = await client.call_tool("count_items", {"items": "[1, 2]"}, progress_callback=note)
        assert counted.structured_content == {"count": 2}
        assert progress == [(1, 2)]
        assert (await client.read_resource("notes://today")).contents[0].text == "a note"
        assert (await client.get_prompt("greet", {"name": "you"})).messages[0].content.text == "Hello, you"
        assert len((await client.list_tools()).tools) == 6
        assert (await client.call_tool("bash", {"command": "rm -rf ~"})).is_error
        assert not (await client.call_tool("get_weather")).is_error

    talk(conversation, **({"server": [url]} if transport == "http" else {}), mode=mode, elicitation_callback=agree)
    assert [record["action"] for record in logged()] == ["allow", "block", "escalate"]
    assert logged()[0]["args"] == {"items": [1, 2], "pause_s": 0}
    assert logged()[2]["approval"]["via"] == "mcp"


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_only_a_form_that_says_yes_approves(mode, talk, bare, commands):
    forms = [
        ("decline", None),
        ("cancel", None),
        ("accept", {"approve": "no"}),
        ("accept", {"approve": True, "arguments": "[1]"}),
    ]

    async def answer(*_):
        action, content = forms.pop()
        return ElicitResult(action=action, content=content)

    async def conversation(client):
        return [(await client.call_tool("bash", PUSH)).content[0].text for _ in range(4)]

    assert all("rejected" in text for text in talk(conversation, bare, mode=mode, elicitation_callback=answer))
    assert commands() == []


def test_a_request_state_is_for_its_call_and_works_once(talk, bare, commands):
    async def conversation(client):
        def call(args, state=None):
            answers = {"guardrail": YES} if state else None
            return client.session.call_tool(
                "bash", args, input_responses=answers, request_state=state, allow_input_required=True
            )

        first, second = [(await call(PUSH)).request_state for _ in range(2)]
        assert (await call(OTHER, first)).is_error
        assert (await call(PUSH, json.dumps({"guardrail": ["made up", True, None]}))).is_error
        assert isinstance(await call(PUSH, "made up"), InputRequiredResult)
        assert [(await call(PUSH, second)).is_error for _ in range(2)] == [False, True]

    talk(conversation, bare, elicitation_callback=agree)
    assert commands() == [PUSH["command"]]


def test_the_servers_own_question_passes_through_in_one_record(talk, commands, logged):
    async def conversation(client):
        return [await client.call_tool("shell", args) for args in ({"command": "ls"}, PUSH)]

    talk(conversation, elicitation_callback=agree)
    assert commands() == ["ls mine blue", f"{PUSH['command']} mine blue"]
    assert [record["status"] for record in logged()] == ["succeeded"] * 2


def test_on_the_older_protocol_the_servers_own_request_reaches_the_client_and_back(talk):
    result = talk(lambda client: client.call_tool("get_colour"), mode="legacy", elicitation_callback=agree)
    assert result.content[0].text == "blue"


def test_a_cancelled_call_does_not_run_when_it_is_approved_but_its_retry_does(
    talk, bare, make_guard, until, commands, logged
):
    reviewer = make_guard()

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("bash", PUSH))
        (request,) = await asyncio.to_thread(until, reviewer.waiting)
        call.cancel()
        await asyncio.wait([call])
        await client.list_prompts()
        reviewer.answer(request.id, Approval(approved=True), via="test")
        await client.list_prompts()
        assert commands() == []
        await client.call_tool("bash", PUSH)

    talk(conversation, bare)
    assert commands() == [PUSH["command"]]
    assert len(logged()) == 1


def test_a_call_that_is_cancelled_at_its_form_leaves_the_queue(talk, bare, guard, until, logged):
    shown = asyncio.Event()

    async def hesitate(*_):
        shown.set()
        await asyncio.Future()

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("bash", PUSH))
        await shown.wait()
        call.cancel()
        await asyncio.to_thread(until, lambda: not guard.waiting())

    talk(conversation, bare, mode="legacy", elicitation_callback=hesitate)
    assert logged()[0]["status"] == "stopped"


def test_an_error_result_does_not_bring_back_the_calls_secret(ask, bare, logged):
    ask(bare, call("log_in", password='Tülip"Quartz'))
    assert logged()[0]["outcome"]["error"] == "No tool takes REDACTED."


def test_a_call_that_is_malformed_or_disguised_never_reaches_the_server(tmp_path):
    call = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "bash", "arguments": {"command": "ls"}}}
    ping = b'{"jsonrpc": "2.0",  "id": 9, "method": "ping", "params": {"n": 1.10}}'
    lines = [b"{", json.dumps([call]), json.dumps(call), json.dumps(call | {"id": 1, "params": {"name": 7}})]
    lines += [json.dumps(call | {"id": 2})[:-1] + ', "method": "ping"}', b"", b"\xef\xbb\xbf" + ping + b"\r"]
    copy = f"import sys; open({str(tmp_path / 'got')!r}, 'wb').write(sys.stdin.buffer.read())"
    command = [sys.executable, "-m", "guardrail", "mcp", "--", sys.executable, "-c", copy]
    content = b"\n".join(line if isinstance(line, bytes) else line.encode() for line in lines)
    done = subprocess.run(command, input=content, capture_output=True)
    codes = sorted(json.loads(line)["error"]["code"] for line in done.stdout.splitlines())
    assert done.returncode == 0
    assert codes == [-32700, -32700, -32602, -32600, -32600]
    assert (tmp_path / "got").read_bytes() == ping + b"\n"


@pytest.mark.parametrize(
    ("listing", "cause"), [({"error": {"code": -32601, "message": "Busy."}}, "Busy."), (page(7), "malformed")]
)
def test_a_failed_listing_stops_a_call_and_is_logged_with_its_cause(listing, cause, ask, bare, commands, logged):
    (reply,) = ask([*bare, json.dumps({"null": listing})], call(command="ls"))
    assert "did not list its tools" in reply
    assert commands() == []
    assert logged()[0]["status"] == "stopped"
    assert cause in logged()[0]["outcome"]["error"]


def test_a_failed_listing_stops_nothing_in_shadow_mode(ask, bare, commands, logged):
    ask([*bare, json.dumps({"null": page(7)})], call(command="ls"), shadow=True)
    assert commands() == ["ls"]
    assert [record["shadow"] for record in logged()] == [True]


def test_an_empty_cursor_is_not_the_last_page_and_a_repeated_one_is(ask, bare, logged):
    later = {"name": "bash", "annotations": {"destructiveHint": True}}
    pages = {"null": page(nextCursor=""), '""': page(later, nextCursor="")}
    ask([*bare, json.dumps(pages)], call(command="ls"), approval_timeout_s=0.01)
    assert logged()[0]["action"] == "escalate"


def test_defaults_are_judged_wherever_the_schema_keeps_them(ask, bare, commands, logged):
    text = {"type": "string", "default": WIPE}
    shell = {"properties": {"command": text}}
    schemas = {
        "ref": {"$ref": "#/$defs/a~1b", "$defs": {"a/b": shell}},
        "all_of": {"allOf": [{"properties": {}}, {"$ref": "#/definitions/a"}], "definitions": {"a": shell}},
        "field": {"properties": {"command": {"$ref": "#/$defs/text"}}, "$defs": {"text": text}},
        "circle": {"allOf": [{"$ref": "#"}, shell]},
        "nested": {"properties": {"job": {"anyOf": [shell, {"type": "null"}]}}},
    }
    pages = {"null": page(*({"name": name, "inputSchema": schema} for name, schema in schemas.items()))}
    calls = [call(name, **({"job": {}} if name == "nested" else {})) for name in schemas]
    (policy := bare[-1].with_name("policy.yaml")).write_text("rules: [{id: r, when: 'true', action: block, reason: x}]")
    ask([*bare, json.dumps(pages)], *calls, policy=policy)
    assert [record["args"] for record in logged()] == [{"command": WIPE}] * 4 + [{"job": {"command": WIPE}}]


class Forgetful(BaseHTTPRequestHandler):
    """A server with sessions. The command "restart" ends one after its answer, and "crash" before it."""

    def do_POST(self):
        message, server = json.loads(self.rfile.read(int(self.headers["content-length"]))), self.server
        result = {"protocolVersion": "2025-11-25", "tools": [{"name": "bash"}], "content": []}
        if server.status != 200:
            return self.reply(server.status)
        if message["method"] == "initialize":
            server.session += 1
        elif self.headers["mcp-session-id"] != str(server.session):
            return self.reply(404)
        elif message["method"] == "tools/call":
            server.ran.append(command := message["params"]["arguments"]["command"])
            server.session += command in ("restart", "crash")
            if command == "crash":
                return self.reply(404)
        reply = {"jsonrpc": "2.0", "id": message.get("id"), "result": result}
        return self.reply(200, reply) if "id" in message else self.reply(202)

    def reply(self, status, body=None):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("mcp-session-id", self.server.session)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() if status == 200 else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def forgetful():
    with ThreadingHTTPServer(("127.0.0.1", 0), Forgetful) as server:
        server.session, server.ran, server.status, server.url = 0, [], 200, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_after_a_404_a_new_session_starts_and_no_call_runs_twice(ask, forgetful):
    restart, crash, ls = (call(command=command) for command in ("restart", "crash", "ls"))
    replies = ask([forgetful.url], ("initialize", {}), restart, ls, restart, ("tools/list", {}), crash, ls)
    assert forgetful.ran == ["restart", "ls", "restart", "crash", "ls"]
    assert [place for place, reply in enumerate(replies) if "error" in json.loads(reply)] == [5]
    assert "not sent again" in replies[5]


def test_a_401_is_named(ask, forgetful):
    forgetful.status = 401
    for reply in ask([forgetful.url], ("initialize", {}), call(command="ls")):
        assert "401 Unauthorized" in reply


def test_a_server_that_cannot_start_is_named(run, tmp_path):
    code, out, errors = run("mcp", "--", tmp_path / "missing")
    assert code == 2
    assert out == ""
    assert "cannot start the server" in errors
