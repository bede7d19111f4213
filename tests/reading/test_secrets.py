import json
import shlex
import subprocess
from urllib.parse import quote_plus

import pydantic
import pytest

from guardrail import Blocked, Call
from guardrail.reading import Redactor

SECRET = "s3cr3tV4lu3Zq9x8"
CALLS = [
    ("bash", {"command": f"curl -H 'Authorization: Bearer {SECRET}' https://example.com"}),
    ("bash", {"command": f"curl -u admin:{SECRET} https://example.com"}),
    ("bash", {"command": f"curl 'https://example.com/?a=1&api_key={SECRET}'"}),
    ("bash", {"command": f'curl -d "{{\\"password\\": \\"{SECRET}\\"}}" https://example.com'}),
    ("bash", {"command": f"psql postgres://app:{SECRET}@db/shop -c 'SELECT 1'"}),
    ("bash", {"command": f"PGPASSWORD={SECRET} psql -c 'SELECT 1'"}),
    ("bash", {"command": f"mysql -u root -p{SECRET} -e 'SELECT 1'"}),
    ("bash", {"command": f"deploy --password '{SECRET} and more'"}),
    ("bash", {"command": f"deploy --token {SECRET} 'unclosed"}),
    ("bash", {"command": f"export API_TOKEN={SECRET}; deploy --as $API_TOKEN"}),
    ("bash", {"command": f"redis-cli -h cache -a {SECRET} GET x"}),
    ("bash", {"command": f"aws configure set aws_secret_access_key {SECRET}"}),
    ("shell", {"command": ["docker", "login", "-u", "me", "-p", SECRET]}),
    ("shell", {"command": ["deploy", "--password", SECRET]}),
    ("redis", {"command": f"AUTH {SECRET}"}),
    ("run_sql", {"sql": f"CREATE USER app IDENTIFIED BY '{SECRET}'"}),
    ("run_python", {"code": f"password = '{SECRET}'\nclient.login('me', password)"}),
    ("write_file", {"path": "settings.yaml", "content": f"db:\n  password: {SECRET}\n"}),
    ("fetch", {"url": "https://example.com", "headers": {"X-Api-Key": SECRET, "Cookie": f"s={SECRET}"}}),
    ("configure", {"nested": [{"clientSecret": SECRET}], "token": SECRET}),
    ("configure", {"env": [{"name": "DB_PASSWORD", "value": SECRET}]}),
    ("configure", {"password": {"new": SECRET}}),
    ("post", {"text": f"-----BEGIN PRIVATE KEY-----\n{SECRET}\n-----END PRIVATE KEY-----"}),
]


@pytest.mark.parametrize(("tool", "args"), CALLS)
def test_a_secret_reaches_neither_the_decision_nor_the_approver_nor_the_log(make_guard, guardrail_home, tool, args):
    asked = []
    guard = make_guard("rules: [{id: ask, when: 'true', action: escalate, reason: Ask.}]", approver=asked.append)
    with pytest.raises(Blocked) as stopped, guard.authorize(tool, args):
        pass
    stored = b"".join(file.read_bytes() for file in guardrail_home.iterdir()).decode("latin-1")
    assert SECRET not in f"{stopped.value} {stopped.value.decision} {asked} {stored}"
    assert "REDACTED" in stored


@pytest.mark.parametrize(("tool", "args"), CALLS[:-1])
def test_a_stored_call_replays_to_the_same_answer(checker, tool, args):
    assert checker.check(tool, Redactor().value(args)).assessment == checker.check(tool, args).assessment


@pytest.mark.parametrize(
    "args",
    [
        {"key": "backups/2024-01-01/db.sql"},
        {"token": "ETH"},
        {"secret_name": "prod/db", "max_tokens": 100},
        {"command": 'deploy --password "$(rm -r docs)" --token $TOKEN'},
        {"command": "git checkout 3f786850e387550fdab836ed7e6dc881de23001b"},
    ],
)
def test_what_decides_a_call_is_not_taken_for_a_secret(args):
    assert Redactor().value(args) == args


def test_replacing_a_secret_hides_no_command():
    assert Redactor().text("PASSWORD=x;rm -r docs") == "PASSWORD=REDACTED;rm -r docs"


def test_users_can_add_patterns(make_guard):
    decision = make_guard("secret_patterns: ['ACME-\\d+']").check("lookup", {"code": "ACME-123"})
    assert "ACME-123" not in json.dumps(decision.model_dump(mode="json"))


def knowing(**args):
    return Redactor().knowing_call(Call(tool="tool", args=args))


def test_a_call_with_no_secrets_needs_no_other_redactor():
    redactor = Redactor()
    assert redactor.knowing_call(Call(tool="bash", args={"command": "git status"})) is redactor


@pytest.mark.parametrize("secret", ["Zq'x\"Wv \\Kj&é", "ZqxWvKj", "Zq\nWv\tKj"])
@pytest.mark.parametrize(
    "spell",
    [
        str,
        repr,
        json.dumps,
        shlex.quote,
        quote_plus,
        lambda secret: repr(secret.encode()),
        lambda secret: json.dumps(repr(secret)),
        lambda secret: str(subprocess.CalledProcessError(1, f"open {shlex.quote(secret)}")),
    ],
)
def test_an_error_does_not_repeat_the_calls_secret(secret, spell):
    assert "Wv" not in knowing(password=secret).brief(f"refused: {spell(secret)}")


def test_a_validation_error_keeps_neither_end_of_a_long_secret():
    secret = "Zq" * 20 + "Wv" * 20
    with pytest.raises(pydantic.ValidationError) as refused:
        pydantic.TypeAdapter(int).validate_python(secret)
    assert "input_value='REDACTED...REDACTED'" in knowing(password=secret).brief(str(refused.value))


def test_a_short_secret_is_replaced_in_an_error_only_where_it_stands_alone():
    assert knowing(cvv=123).brief("123 is wrong for order 912345") == "REDACTED is wrong for order 912345"


def test_a_secret_is_replaced_in_the_calls_other_arguments():
    assert knowing(password="Tr0ub4dor&3").value({"hint": "it is Tr0ub4dor&3"}) == {"hint": "it is REDACTED"}


@pytest.mark.parametrize(
    "secret", ["rm", "DROP TABLE users", "/var/lib/db", "production", "prod-db-01", "sqlite3", "--force", "Remove-Item"]
)
def test_a_secret_that_could_be_an_action_or_a_target_hides_neither(secret):
    assert knowing(password=secret).text(f"x {secret} y") == f"x {secret} y"


RANDOM = "a1B2c3D4e5" * 4


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("PASSWORD=My$x!2024 deploy", "PASSWORD=REDACTED deploy"),
        ("PASSWORD='ab'cd deploy", "PASSWORD='REDACTED'REDACTED deploy"),
        ("PASSWORD=ab'c d'ef deploy", "PASSWORD=REDACTED'REDACTED'REDACTED deploy"),
        ("deploy --password 'ab'\"cd\" now", "deploy --password 'REDACTED'\"REDACTED\" now"),
        ("sh -c \"PASSWORD='ab'cd\"; ls", "sh -c \"PASSWORD='REDACTED'REDACTED\"; ls"),
        ("mysql -p'ab'cd shop", "mysql -p'REDACTED'REDACTED shop"),
        ("curl -u 'ann:ab'cd -X 'DELETE'", "curl -u 'ann:REDACTED'REDACTED -X 'DELETE'"),
        ("api --authorization='Bearer ab12' purge 'all'", "api --authorization='Bearer REDACTED' purge 'all'"),
        ("PASSWORD='ab'cd;reboot", "PASSWORD='REDACTED'REDACTED;reboot"),
        ("PASSWORD='ab'$(reboot)", "PASSWORD='REDACTED'$(reboot)"),
        ("WHERE password='ab'OR 1=1", "WHERE password='REDACTED'OR 1=1"),
        ("password='ab'+os.system('reboot')", "password='REDACTED'+os.system('reboot')"),
        ("psql postgres://app:Pa$$x@db", "psql postgres://app:REDACTED@db"),
        ("psql 'host=db password=hunter2 user=app'", "psql 'host=db password=REDACTED user=app'"),
        ("app:hunter2@tcp(db:3306)/shop", "app:REDACTED@tcp(db:3306)/shop"),
        ("echo ann:hunter2 | chpasswd", "echo ann:REDACTED | chpasswd"),
        ("chpasswd <<< 'ann:hun ter2'", "chpasswd <<< 'ann:REDACTED'"),
        ("chpasswd <<END\nann:hunter2\nEND", "chpasswd <<END\nann:REDACTED\nEND"),
        ("echo hunter2 | sudo -S ls", "echo REDACTED | sudo -S ls"),
        ("htpasswd -b users ann hunter2", "htpasswd -b users ann REDACTED"),
        ("sqlcmd -U sa -P hunter2 -Q x", "sqlcmd -U sa -P REDACTED -Q x"),
        ("openssl rsa -passin pass:hunter2", "openssl rsa -passin pass:REDACTED"),
        ("helm install --set db.password=hunter2,db.port=1", "helm install --set db.password=REDACTED,db.port=1"),
        ("echo ${DB_PASSWORD:-hunter2}", "echo ${DB_PASSWORD:-REDACTED}"),
        ("ENV DB_PASSWORD hunter2", "ENV DB_PASSWORD REDACTED"),
        ("machine a.example login ann password hunter2", "machine a.example login ann password REDACTED"),
        ("curl -H 'Cookie: a=1; sid=2' x", "curl -H 'Cookie: REDACTED' x"),
        ("curl -H 'Authorization: Basic YTpi' x", "curl -H 'Authorization: Basic REDACTED' x"),
        ("get(url, auth=('ann', 'hunter2'))", "get(url, auth=('ann', 'REDACTED'))"),
        ("os.getenv('DB_PASSWORD', 'hunter2')", "os.getenv('DB_PASSWORD', 'REDACTED')"),
        ("env['DB_PASSWORD'] = 'hunter2'", "env['DB_PASSWORD'] = 'REDACTED'"),
        ("SET password = crypt('hunter2', s)", "SET password = crypt('REDACTED', s)"),
        ("The password is hunter2", "The password is REDACTED"),
        ("PASSWORD='one\ntwo' ls", "PASSWORD='REDACTED' ls"),
        (
            "INTO u (a, pwd) SELECT 1, 'x' FROM t WHERE b = 'y'",
            "INTO u (a, pwd) SELECT 1, 'REDACTED' FROM t WHERE b = 'y'",
        ),
        ("pin=1234", "pin=REDACTED"),
        (f"use shpat_{RANDOM} now", "use REDACTED now"),
        (f"use dop_v1_{RANDOM} now", "use REDACTED now"),
        (f"https://api.telegram.org/bot12345678:A{RANDOM[:34]}/getMe", "https://api.telegram.org/REDACTED/getMe"),
        (f"git clone https://{RANDOM}@example.com/a", "git clone https://REDACTED@example.com/a"),
        ("pay 4242 4242 4242 4242 or 378282246310005", "pay REDACTED or REDACTED"),
        ("he is 078-05-1120, AB 12 34 56 C, 12345678Z", "he is REDACTED, REDACTED, REDACTED"),
        ("she is 11010519491231002X", "she is REDACTED"),
        (
            f"-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n\n{RANDOM}\n=ab\n-----END PGP PRIVATE KEY BLOCK-----",
            "REDACTED",
        ),
        (
            f"-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES,0A\n\n{RANDOM}\nrm -r docs",
            "REDACTED\nrm -r docs",
        ),
        ("PASSWORD=x rm -r docs", "PASSWORD=REDACTED rm -r docs"),
        ("password: x;reboot", "password: REDACTED;reboot"),
        ("sh -c 'PASSWORD=x terraform apply'", "sh -c 'PASSWORD=REDACTED terraform apply'"),
        ('PASSWORD="x$(reboot)y"', 'PASSWORD="REDACTED$(reboot)REDACTED"'),
        ('PASSWORD="x`reboot`"', 'PASSWORD="REDACTED`reboot`"'),
        ("echo 'password='x;reboot;echo ''", "echo 'password='REDACTED;reboot;echo ''"),
        ("SET password = 'x\\'; DROP TABLE t; --'", "SET password = 'REDACTED'; DROP TABLE t; --'"),
        ("curl 'https://a.example/?api_key=x&do=purge'", "curl 'https://a.example/?api_key=REDACTED&do=purge'"),
        ("curl https://a:b@one.example/c@two.example", "curl https://a:REDACTED@one.example/c@two.example"),
    ],
)
def test_a_text_loses_its_secret_and_nothing_else(text, shown):
    assert Redactor().text(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "PASSWORD= rm -r docs",
        "echo 'password='; rm -r docs; echo 'x'",
        'echo "password=\'"; rm -r docs; echo "\'"',
        'deploy --password "$(cat "my file")"',
        "password = os.system('reboot')",
        "password = input('Password: ') or ask('x')",
        "def login(password: str, token: str) -> None:",
        "UPDATE users SET password = ? WHERE id = 1",
        "df.drop(columns=['password', 'email'])",
        "print('PASS: it works')",
        "curl http://localhost:3000/@vite/client",
        "docker login --password-stdin registry",
        "order 4242424242424242 at 1735689600000000, paid with 4242424242424241",
        "GET /orders/4242424242424242",
        "2026-01-02 and 555-123-4567",
    ],
)
def test_a_text_with_no_secret_is_unchanged(text):
    assert Redactor().text(text) == text


@pytest.mark.parametrize(
    ("args", "shown"),
    [
        ({"number": 4242424242424242}, {"number": "REDACTED"}),
        ({"order_id": 4242424242424242}, {"order_id": 4242424242424242}),
        ({"ssn": "078051120", "pin": 17}, {"ssn": "REDACTED", "pin": 17}),
        ({"password": "x$(rm -r docs)"}, {"password": "REDACTED$(rm -r docs)"}),
        ({"password": "$ecretly"}, {"password": "REDACTED"}),
        ({"commands": [["passwd", "root"]]}, {"commands": [["passwd", "root"]]}),
        ({"selector": "#password", "value": "x"}, {"selector": "#password", "value": "REDACTED"}),
        ({"kind": "Secret", "data": {"db": "eA=="}}, {"kind": "Secret", "data": {"db": "REDACTED"}}),
        ({"content": "kind: Secret\ndata:\n  db: eA=="}, {"content": "kind: Secret\ndata:\n  db: REDACTED"}),
        ({"path": "a.sh", "content": "DB_PASS=x;wipe"}, {"path": "a.sh", "content": "DB_PASS=REDACTED;wipe"}),
    ],
)
def test_an_argument_loses_its_secret_and_nothing_else(args, shown):
    assert Redactor().value(args) == shown


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("PASSWORD='gcloud sql instances restart'; $PASSWORD", "gcloud sql instances restart"),
        ("PASSWORD=mirror; git push --$PASSWORD", "git push --mirror"),
        ("PASSWORD=destroy; terraform $PASSWORD", "terraform destroy"),
        ("PASSWORD=swordfish; deploy --as $PASSWORD", "deploy --as REDACTED"),
        ("PGPASSWORD=postgres dropdb -U postgres shop", "dropdb -U postgres shop"),
    ],
)
def test_a_secret_variable_hides_no_action_from_the_model(checker, command, text):
    assert checker.check("bash", {"command": command}).steps[-1].text == text
