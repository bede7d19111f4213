"""Any secret, under any telling name, in any carrier, leaves no part of itself behind."""

import contextlib
import json
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue
from urllib.parse import quote, urlencode
from xml.sax.saxutils import escape, quoteattr

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from guardrail import QueueApprover, Webhook
from guardrail.reading import Redactor
from guardrail.testing import FixedModel

ASK = "rules: [{id: ask, when: 'true', action: escalate, reason: Ask.}]"
PARTS = ("Zq7x", "Wvkj", "Jy9m", "Xh5b")
ANY_PART = re.compile("|".join(PARTS), re.IGNORECASE)
NAMES = (
    "password DB_PASSWORD password_confirmation password1 newPassword passwd pwd DB_PASS client_secret api_key "
    "accessToken passphrase SECRET_KEY_BASE"
).split()
ANY = " $&/\\'\"!#%;|<>()[]{}=:,@?*+-_.~^`é"


def without(characters):
    return "".join(character for character in ANY if character not in characters)


def bash(command):
    return "bash", {"command": command}


def file(path, content):
    return "write_file", {"path": path, "content": content}


def sql(statement, secret):
    return statement.replace("?", "'" + secret.replace("'", "''") + "'")


def double_quoted(text):
    return '"' + re.sub(r'([$`"\\])', r"\\\1", text) + '"'


# Each carrier writes a name and a secret as its own syntax asks, and says which marks it has no way to hold.
q = shlex.quote
CARRIERS = {
    "argument": (ANY, lambda n, s: ("create_user", {"user": "ann", n: s})),
    "nested": (ANY, lambda n, s: ("configure", {"db": [{"options": {n: s}}]})),
    "named value": (ANY, lambda n, s: ("configure", {"env": [{"name": n, "value": s}]})),
    "header pairs": (ANY, lambda n, s: ("fetch", {"url": "https://example.com", "headers": [[n, s]]})),
    "columns": (ANY, lambda n, s: ("add_rows", {"columns": ["id", n], "rows": [[1, s]]})),
    "argv": (ANY, lambda n, s: ("shell", {"command": ["deploy", f"--{n}", s]})),
    "argv with =": (without("="), lambda n, s: ("shell", {"command": ["deploy", f"--{n}={s}"]})),
    "flag": (ANY, lambda n, s: bash(f"deploy --{n} {q(s)} web")),
    "flag with =": (ANY, lambda n, s: bash(f"deploy --{n}={double_quoted(s)} web")),
    "variable": (without(","), lambda n, s: bash(f'export {n}={q(s)}; deploy --as "${n}"')),
    "inner shell": (without("'"), lambda n, s: bash("ssh web " + double_quoted(f"{n}={q(s)} deploy"))),
    "docker": (without("="), lambda n, s: bash(f"docker run -e {q(f'{n}={s}')} app")),
    "mysql": (ANY, lambda n, s: bash(f"mysql -u root -p{q(s)} -e 'SELECT 1'")),
    "chpasswd": (ANY, lambda n, s: bash(f"echo {q('ann:' + s)} | sudo chpasswd")),
    "stdin": (ANY, lambda n, s: bash(f"echo {q(s)} | docker login -u ann --password-stdin")),
    "curl user": (ANY, lambda n, s: bash(f"curl -u {q('ann:' + s)} https://example.com")),
    "curl header": (without("="), lambda n, s: bash(f"curl -H {q(f'{n}: {s}')} https://example.com")),
    "curl json": (ANY, lambda n, s: bash(f"curl -d {q(json.dumps({n: s}))} https://example.com")),
    "curl form": (ANY, lambda n, s: bash(f"curl -d {q(urlencode({'a': 1, n: s}))} https://example.com")),
    "heredoc": (without("="), lambda n, s: bash(f"cat > .env <<'END'\nA=1\n{n}={s}\nEND")),
    "env file": (without("="), lambda n, s: file(".env", f"A=1\n{n}={s}\nB=2\n")),
    "ini": (without("="), lambda n, s: file("app.ini", f"[db]\n{n}   =   {s}\n")),
    "yaml": (without("="), lambda n, s: file("app.yaml", yaml.safe_dump({"db": {n: s}}))),
    "yaml block": (ANY, lambda n, s: file("app.yaml", f"db:\n  {n}: |\n    {s}\n  port: 1\n")),
    "yaml variable": (without("="), lambda n, s: file("pod.yaml", f"env:\n- name: {n}\n  value: {json.dumps(s)}\n")),
    "toml": (ANY, lambda n, s: file("app.toml", f"[db]\n{n} = {json.dumps(s)}\n")),
    "json": (ANY, lambda n, s: ("send", {"body": json.dumps({"a": 1, n: s})})),
    "json in json": (ANY, lambda n, s: ("send", {"body": json.dumps({"a": json.dumps({n: s})})})),
    "xml": (ANY, lambda n, s: file("app.xml", f"<db><{n}>{escape(s)}</{n}></db>")),
    "xml attribute": (ANY, lambda n, s: file("app.config", f'<add key="{n}" value={quoteattr(s)}/>')),
    "csv": (without('"'), lambda n, s: file("users.csv", f'id,{n}\n1,"{s}"\n')),
    "insert": (ANY, lambda n, s: ("run_sql", {"sql": sql(f"INSERT INTO u (id, {n}) VALUES (1, ?), (2, ?)", s)})),
    "update": (ANY, lambda n, s: ("run_sql", {"sql": sql(f"UPDATE u SET {n} = ? WHERE id = 1", s)})),
    "create user": (ANY, lambda n, s: ("run_sql", {"sql": sql("CREATE USER ann WITH PASSWORD ?", s)})),
    "psql": (ANY, lambda n, s: bash("psql -c " + double_quoted(sql("ALTER ROLE ann PASSWORD ?", s)))),
    "database url": (without("'\""), lambda n, s: ("connect", {"url": f"postgres://app:{s}@db/shop"})),
    "url in a command": (without("'\""), lambda n, s: bash(f"psql {q(f'postgres://app:{s}@db/shop')} -c 'SELECT 1'")),
    "web url": (ANY, lambda n, s: ("fetch", {"url": f"https://ann:{quote(s, safe='')}@example.com/"})),
    "query": (ANY, lambda n, s: ("fetch", {"url": f"https://example.com/?{urlencode({n: s, 'a': 1})}"})),
    "dsn": (without("=;"), lambda n, s: ("connect", {"dsn": f"Server=db;{n}={s};Database=shop"})),
    "python": (ANY, lambda n, s: ("run_python", {"code": f"{n}: str = {s!r}\nclient.open('ann', {n})"})),
    "python keyword": (ANY, lambda n, s: ("run_python", {"code": f"client.open(user='ann', {n}={s!r})"})),
    "javascript": (ANY, lambda n, s: ("run_javascript", {"code": f"open({{user: 'ann', {n}: {json.dumps(s)}}})"})),
}


def is_no_command(marks):
    """`a;rm b` and what stands between backticks may be commands, and `a@db b` has a host. Those are never hidden."""
    return not re.search(r"[;&|`@] |`.?`", "".join(marks))


@st.composite
def calls(draw, carrier):
    marks, write = CARRIERS[carrier]
    one, two, three = draw(st.tuples(*[st.sampled_from(marks)] * 3).filter(is_no_command))
    secret = f"{PARTS[0]}{one}{PARTS[1]}{two}{PARTS[2]}{three}{PARTS[3]}"
    return *write(draw(st.sampled_from(NAMES)), secret), secret


@pytest.fixture
def webhook():
    """A webhook on this machine, and the bodies that reach it."""
    bodies = Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.put(self.rfile.read(int(self.headers["content-length"])).decode())
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Webhook(f"http://127.0.0.1:{server.server_port}/", secret="whsec_" + "A" * 32), bodies
        server.shutdown()


def stored(home):
    """Every byte of the store, with its write-ahead log."""
    return b"".join(path.read_bytes() for path in home.glob("guardrail.db*")).decode("latin-1")


@pytest.mark.parametrize("carrier", CARRIERS)
def test_no_part_of_a_secret_is_shown_sent_or_stored(make_guard, guardrail_home, webhook, carrier):
    hook, bodies = webhook
    asking = make_guard(ASK, model=FixedModel(), approver=QueueApprover(), webhook=hook)
    running = make_guard(model=FixedModel(0), approver=lambda _: True)

    @settings(max_examples=8)
    @given(calls(carrier))
    def check(call):
        tool, args, secret = call
        request = asking.authorize(tool, args, call_id=str(next(numbers))).open()
        assert not ANY_PART.search(request.model_dump_json())
        assert not ANY_PART.search(bodies.get(timeout=60))
        assert Redactor().value(request.args) == request.args  # Or a reviewer's edit would be refused.
        with contextlib.suppress(ValueError), running.authorize(tool, args):
            raise ValueError(f"{secret!r} was refused")

    numbers = iter(range(10**6))
    check()
    assert "was refused" in stored(guardrail_home)
    assert not ANY_PART.search(stored(guardrail_home))
