"""The official SDK's client, the proxy, and a server of fakes."""

import asyncio
import json
import subprocess
import sys

import mcp
import pytest
from hosts import SERVER, proxied
from mcp_types import ElicitResult, InputRequiredResult

from guardrail import Approval

PUSH, OTHER = {"command": "git push --force origin a"}, {"command": "git push --force origin b"}
YES = ElicitResult(action="accept", content={"approve": True, "colour": "blue"})


async def agree(*_):
    return YES


@pytest.fixture
def talk(tmp_path, guardrail_home, project):
    def talk(conversation, server=(sys.executable, SERVER, tmp_path / "ran"), **options):
        async def connect():
            flags = {"store": guardrail_home / "guardrail.db", "workspace": project}
            async with mcp.Client(proxied(flags, *server), **options) as client:
                return await conversation(client)

        return asyncio.run(connect())

    return talk


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    command = [sys.executable, SERVER, tmp_path_factory.mktemp("http") / "ran", "http"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f"http://127.0.0.1:{int(server.stdout.readline())}/mcp"
        server.kill()


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_everything_else_is_relayed_and_a_call_may_come_before_any_listing(mode, transport, talk, url, logged):
    progress = []

    async def note(*update):
        progress.append(update[:2])

    async def conversation(client):
        assert client.protocol_version == {"legacy": "2025-11-25", "auto": "2026-07-28"}[mode]
        counted = await client.call_tool("count_items", {"items": "[1, 2]"}, progress_callback=note)
        assert (counted.structured_content, progress) == ({"count": 2}, [(1, 2)])
        assert (await client.read_resource("notes://today")).contents[0].text == "a note"
        assert (await client.get_prompt("greet", {"name": "you"})).messages[0].content.text == "Hello, you"
        assert len((await client.list_tools()).tools) == 6
        assert (await client.call_tool("bash", {"command": "rm -rf ~"})).is_error
        assert not (await client.call_tool("get_weather")).is_error

    talk(conversation, **({"server": [url]} if transport == "http" else {}), mode=mode, elicitation_callback=agree)
    assert [record["action"] for record in logged()] == ["allow", "block", "escalate"]
    assert (logged()[0]["args"], logged()[2]["approval"]["via"]) == ({"items": [1, 2], "pause_s": 0}, "mcp")


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_only_a_form_that_says_yes_approves(mode, talk, commands):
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

    assert all("rejected" in text for text in talk(conversation, mode=mode, elicitation_callback=answer))
    assert commands() == []


def test_a_request_state_is_for_its_call_and_works_once(talk, commands):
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

    talk(conversation, elicitation_callback=agree)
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
    talk, make_guard, until, commands, logged
):
    reviewer = make_guard()

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("bash", PUSH))
        (request,) = await asyncio.to_thread(until, reviewer.waiting)
        call.cancel()
        await asyncio.wait([call])
        await client.list_prompts()
        reviewer.answer(request.id, Approval(approved=True), via="test")
        await asyncio.sleep(0.6)
        assert commands() == []
        await client.call_tool("bash", PUSH)

    talk(conversation)
    assert (commands(), len(logged())) == ([PUSH["command"]], 1)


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
    assert (done.returncode, codes) == (0, [-32700, -32700, -32602, -32600, -32600])
    assert (tmp_path / "got").read_bytes() == ping + b"\n"


@pytest.mark.parametrize("listing", [{"error": {"code": -32601, "message": "no"}}, {"result": {"tools": [7]}}])
@pytest.mark.parametrize("shadow", [False, True])
def test_a_failed_listing_stops_a_call_with_its_cause_except_in_shadow_mode(listing, shadow, logged):
    replies = {"tools/list": listing, "tools/call": {"result": {"content": [{"type": "text", "text": "ran"}]}}}
    server = f"""import json, sys
for request in map(json.loads, sys.stdin):
    print(json.dumps({replies}[request["method"]] | {{"id": request["id"]}}), flush=True)"""
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "get_weather"}}
    command = [sys.executable, "-m", "guardrail", "mcp", *["--shadow"] * shadow, "--", sys.executable, "-c", server]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as proxy:
        print(json.dumps(call), file=proxy.stdin, flush=True)
        text = json.loads(proxy.stdout.readline())["result"]["content"][0]["text"]
        proxy.communicate()
    if shadow:
        assert (text, [record["shadow"] for record in logged()]) == ("ran", [True])
    else:
        assert "did not list its tools" in text


def test_a_server_that_cannot_start_is_named(run, tmp_path):
    code, out, errors = run("mcp", "--", tmp_path / "missing")
    assert (code, out, "cannot start the server" in errors) == (2, "", True)
