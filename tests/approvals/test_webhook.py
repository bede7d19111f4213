import base64
import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from guardrail import GuardrailError, QueueApprover, Webhook

SECRET = "whsec_" + base64.b64encode(b"sixteen bytes or more").decode()
ARGS = {"command": "git push --force origin '<!channel>'", "password": "hunter2-x"}


@pytest.fixture
def announce(make_guard, monkeypatch):
    """Escalate a call twice over, to a receiver that answers with these statuses. Return what it got."""
    monkeypatch.setattr("guardrail.approvals._webhook._PAUSES", (0.01, 0.01))

    def announce(*statuses, **options):
        got = []

        class Receiver(BaseHTTPRequestHandler):
            def do_POST(self):
                got.append((self.headers, self.rfile.read(int(self.headers["content-length"]))))
                self.send_response(statuses[min(len(got), len(statuses)) - 1])
                self.send_header("Location", "/elsewhere")
                self.end_headers()

        with HTTPServer(("127.0.0.1", 0), Receiver) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            hook = Webhook(f"http://127.0.0.1:{server.server_port}/private-path", secret=SECRET, **options)
            guard = make_guard(approver=QueueApprover(), webhook=hook)
            for _ in range(2):
                request = guard.authorize("bash", ARGS).open()
                for thread in threading.enumerate():
                    if thread.name == "guardrail-webhook":
                        thread.join()
            server.shutdown()
        return request, got

    return announce


def test_a_request_is_announced_once_signed_and_with_a_link(announce, caplog):
    request, got = announce(503, 429, 200, inbox="https://guard.example.com/")
    headers, body = got[-1]
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    expected = base64.b64encode(hmac.new(b"sixteen bytes or more", signed, hashlib.sha256).digest()).decode()
    assert (len(got), headers["webhook-id"], headers["webhook-signature"]) == (3, request.id, f"v1,{expected}")
    assert json.loads(body)["data"]["link"] == f"https://guard.example.com/#call={request.id}"
    assert (b"hunter2" in body, "webhook_failed" in caplog.text, "private-path" in caplog.text) == (False, True, False)


@pytest.mark.parametrize(("status", "tries"), [(500, 6), (404, 2), (302, 2)])
def test_a_receiver_that_fails_leaves_the_request_in_the_queue_and_the_next_attempt_tries_again(
    announce, waiting, status, tries
):
    request, got = announce(status)
    assert (len(got), waiting()[0]["id"]) == (tries, request.id)


def test_in_slacks_shape_an_agents_text_is_plain_text(announce):
    message = json.loads(announce(200, shape="slack")[1][0][1])
    assert {block["text"]["type"] for block in message["blocks"][:-1]} == {"plain_text"}
    assert ("<!channel>" in message["blocks"][1]["text"]["text"], "<" in message["text"]) == (True, False)


@pytest.mark.parametrize("options", [{"url": "file:///x"}, {"secret": "short"}, {"secret": "whsec_?"}, {"shape": "x"}])
def test_a_bad_setting_is_refused(options):
    with pytest.raises(GuardrailError, match="webhook"):
        Webhook(**{"url": "https://example.com", "secret": SECRET} | options)
