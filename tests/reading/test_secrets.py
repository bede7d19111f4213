import json
import shlex
import subprocess
from urllib.parse import quote_plus

import pydantic
import pytest

from guardrail import Blocked, Call
from guardrail.reading._secrets import Redactor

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
