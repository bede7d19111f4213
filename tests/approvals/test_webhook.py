import base64
import contextlib
import email.utils
import json
import re
import threading
import time
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import standardwebhooks

from guardrail import Approval, Blocked, GuardrailError, QueueApprover, Webhook
from guardrail.testing import FixedModel

KEY = b"twenty-three bytes long"
SECRET = "whsec_" + base64.b64encode(KEY).decode()
ARGS = {"command": "git push --force origin '<!channel>'", "password": "hunter2-x"}
DOCS = (Path(__file__).parents[2] / "docs" / "approvals.md").read_text()


@contextlib.contextmanager
def receiver(statuses, retry_after=None):
    """Answers with these statuses, and then with the last one again."""
    got = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            got.append(SimpleNamespace(headers=dict(self.headers), body=body))
            self.send_response(statuses[min(len(got), len(statuses)) - 1])
            self.send_header("Location", "/elsewhere")
            if retry_after:
                self.send_header("Retry-After", retry_after)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/private-path", got
        server.shutdown()


@pytest.fixture
def announce(make_guard, clock, query_due):
    """Escalate a call. Return its request, the messages that arrived, and the pauses between them."""

    def announce(*statuses, retry_after=None, attempts=1, args=ARGS, secret=SECRET, **options):
        pauses = []
        with receiver(statuses, retry_after) as (url, got):
            hook = Webhook(url, secret=secret, **options)
            for _ in range(attempts):
                with make_guard(approver=QueueApprover(), webhook=hook, model=FixedModel(3)) as guard:
                    request = guard.authorize("bash", args, call_id="c1").open()
            while due := query_due():  # Each try is another guard's, as after a restart.
                pauses.append(round((due - clock.now).total_seconds()))
                clock.now = due
                make_guard(webhook=hook, model=FixedModel(3)).close()
        return SimpleNamespace(request=request, got=got, pauses=pauses)

    return announce


@pytest.fixture
def query_due(change_store):
    due = "SELECT due FROM guardrail_deliveries WHERE kind = 'requested'"
    return lambda: next((datetime.fromisoformat(row[0]) for row in change_store(due)), None)


@pytest.mark.parametrize(
    "secret",
    [
        re.search(r'secret="(.*?)"', DOCS)[1],
        "at least 16 characters",
        SECRET,
        SECRET.rstrip("="),
        SECRET + "\n",
        SECRET.removeprefix("whsec_"),
        SECRET.removeprefix("whsec_").rstrip("="),
        "whsec_url-safe_base64-of_some-size",
        KEY.hex(),
        KEY,
    ],
)
def test_the_official_library_verifies_a_message_with_the_same_secret(announce, secret):
    (message,) = announce(200, secret=secret).got
    assert standardwebhooks.Webhook(secret).verify(message.body, message.headers)["type"] == "approval.requested"


@pytest.mark.parametrize("secret", ["at least 16 characters", "seventeenlettersx", "ein Schlüssel, lang genug"])
def test_a_receiver_may_use_a_plain_secrets_own_bytes_as_the_key(announce, secret):
    (message,) = announce(200, secret=secret).got
    assert standardwebhooks.Webhook(secret.encode()).verify(message.body, message.headers)["data"]["tool"] == "bash"


def test_another_secret_does_not_verify(announce):
    (message,) = announce(200, secret="at least 16 characters").got
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        standardwebhooks.Webhook(SECRET).verify(message.body, message.headers)


def test_a_whsec_secret_gives_one_signature(announce):
    assert " " not in announce(200).got[0].headers["Webhook-Signature"]


def test_a_request_is_announced_once_with_a_link_and_without_its_secrets(announce):
    sent = announce(200, attempts=2, inbox="https://guard.example.com/")
    (message,) = sent.got
    assert message.headers["Webhook-Id"] == sent.request.id
    assert json.loads(message.body)["data"]["link"] == f"https://guard.example.com/#call={sent.request.id}"
    assert b"hunter2" not in message.body


def test_a_long_call_is_announced_whole(announce):
    args = {"command": "git push --force", "note": "word " * 5000}
    assert json.loads(announce(200, args=args).got[0].body)["data"]["args"] == args


@pytest.mark.parametrize(
    ("statuses", "retry_after", "pauses"),
    [
        ((503, 429, 200), None, [1, 4]),
        ((500,), None, [1, 4, 15, 60, 240, 240, 240]),
        ((404,), None, []),
        ((302,), None, []),
        ((429, 503, 200), "30", [30, 30]),
        ((429, 429, 200), "2", [2, 4]),
        ((429, 200), "soon", [1]),
        ((429, 200), "-5", [1]),
        ((429, 200), "Wed, 21 Oct 2015 07:28:00 GMT", [1]),
        ((429, 200), "Wed, 21 Oct 99999999999 07:28:00 GMT", [1]),
        ((429, 200), "86400", []),  # The request would have expired by then.
        ((429, 200), "9" * 400, []),
    ],
)
def test_pauses_between_tries(announce, statuses, retry_after, pauses):
    sent = announce(*statuses, retry_after=retry_after)
    assert sent.pauses == pauses
    assert len(sent.got) == len(pauses) + 1


def test_retry_after_may_be_a_date(announce):
    (pause,) = announce(503, 200, retry_after=email.utils.formatdate(time.time() + 600, usegmt=True)).pauses
    assert 300 < pause <= 600


def test_after_a_failure_the_request_waits_and_the_next_attempt_announces_it(announce, waiting):
    sent = announce(404, attempts=2)
    assert len(sent.got) == 2
    assert waiting()[0]["id"] == sent.request.id


def events(got):
    return [standardwebhooks.Webhook(SECRET).verify(one.body, one.headers) for one in got]


def test_an_answer_from_a_process_with_no_webhook_is_told_and_so_is_its_withdrawal(store, make_guard, run, until):
    with receiver([200]) as (url, got):
        guard = make_guard(webhook=Webhook(url, secret=SECRET), model=FixedModel(3))
        request = guard.authorize("bash", ARGS, resume_key="k", run_id="t1").open()
        run("approvals", "approve", request.id, "--by", "ana")
        until(lambda: len(got) == 2)
        run("approvals", "reject", request.id, "--by", "bo", "-m", "No.")
        guard.close()
    _, approved, rejected = events(got)
    assert approved["type"] == rejected["type"] == "approval.answered"
    assert {"id": request.id, "run_id": "t1", "approved": True, "approvers": ["ana"]}.items() <= approved[
        "data"
    ].items()
    assert {"approved": False, "by": "bo", "note": "No.", "approvers": []}.items() <= rejected["data"].items()
    assert len({one.headers["Webhook-Id"] for one in got}) == 3


def test_a_withdrawal_never_overtakes_the_approval_that_it_undoes(store, make_guard, clock):
    with receiver([200, 503, 200]) as (url, got):
        with make_guard(webhook=(hook := Webhook(url, secret=SECRET)), model=FixedModel(3)) as guard:
            request = guard.authorize("bash", ARGS, resume_key="k").open()
        for approved in (True, False):
            make_guard(model=FixedModel(3)).answer(request.id, Approval(approved=approved), via="test")
        for _ in range(2):
            make_guard(webhook=hook, model=FixedModel(3)).close()
            clock.skip(2)
    assert [one["data"]["approved"] for one in events(got)[1:]] == [True, True, False]


@pytest.mark.parametrize(
    ("end", "told"), [(None, ["expired"]), ("approve", ["answered", "expired"]), ("run", ["answered"]), ("refuse", [])]
)
def test_a_request_that_outlives_its_process_expires_aloud_and_once(store, make_guard, clock, query, end, told):
    with receiver([200]) as (url, got):
        with make_guard(webhook=(hook := Webhook(url, secret=SECRET)), model=FixedModel(3)) as guard:
            request = (permit := guard.authorize("bash", ARGS, resume_key="k")).open()
            if end in ("approve", "run"):
                guard.answer(request.id, Approval(approved=True), via="test")
            with contextlib.suppress(Blocked):
                permit.start() if end == "run" else permit.refuse("No.") if end == "refuse" else None
        clock.skip(901)
        for replica in [make_guard(webhook=hook, model=FixedModel(3)) for _ in range(3)]:
            replica.close()
    assert [one["type"].removeprefix("approval.") for one in events(got)] == ["requested", *told]
    assert query("SELECT * FROM guardrail_deliveries") == []


def test_the_store_holds_neither_the_address_nor_the_secret(make_guard, guardrail_home):
    with receiver([500]) as (url, _), make_guard(webhook=Webhook(url, secret=SECRET), model=FixedModel(3)) as guard:
        guard.authorize("bash", ARGS, resume_key="k").open()
    stored = b"".join(path.read_bytes() for path in guardrail_home.glob("guardrail.db*"))
    assert b"requested" in stored
    assert b"private-path" not in stored
    assert SECRET.encode() not in stored


def test_a_failure_is_logged_without_the_address(announce, caplog):
    announce(404)
    assert "guardrail.webhook_failed" in caplog.text
    assert "private-path" not in caplog.text


def test_a_dead_webhook_is_told_on_stderr_by_a_program_with_no_logging_that_exits_at_once(python):
    program = """if True:
        import sys
        from guardrail import Guard, QueueApprover, Webhook
        from guardrail.testing import FixedModel
        hook = Webhook(sys.argv[1], secret=sys.argv[2])
        Guard(model=FixedModel(3), approver=QueueApprover(), webhook=hook).authorize("bash", "git push").open()
    """
    with receiver([410]) as (url, _):
        done = python("-c", program, url, SECRET)
    assert re.fullmatch(r"guardrail: event='guardrail.webhook_failed' .* error=410 will_retry=False\n", done.stderr)
    assert done.stdout == ""


def test_in_slacks_shape_an_agents_text_is_plain_text(announce):
    message = json.loads(announce(200, shape="slack").got[0].body)
    assert {block["text"]["type"] for block in message["blocks"][:-1]} == {"plain_text"}
    assert "<!channel>" in message["blocks"][1]["text"]["text"]
    assert "<" not in message["text"]


@pytest.mark.parametrize(
    "options",
    [
        {"url": "file:///x"},
        {"url": None},
        {"shape": "x"},
        *({"secret": secret} for secret in ("short", None, " " * 20, "whsec_" + "?" * 20, "whsec_" + "a" * 17)),
    ],
)
def test_a_bad_setting_is_refused(options):
    with pytest.raises(GuardrailError, match="webhook"):
        Webhook(**{"url": "https://example.com", "secret": SECRET} | options)
