import pytest

from guardrail import Action, Step
from guardrail.model import BUNDLED


def test_any_other_tool_is_its_name_arguments_and_description(read):
    (step,) = read("crm.updateContacts", "Update contacts.", filter={"tags": ["a", "b"], "all": True}, note="rm -rf ~")
    assert step.text == "crm update contacts (filter={tags=[a, b], all=true}, note=TEXT) Update contacts."


@pytest.mark.parametrize(
    ("tool", "args", "kinds"),
    [
        ("run_terminal_cmd", {"command": "ls", "is_background": False}, ["shell"]),
        ("terminal", {"commands": ["ls -l", "pwd"]}, ["shell", "shell"]),
        ("run_code", {"language": "JavaScript", "code": "f()"}, ["code"]),
        ("lookup", {"query": "SELECT a FROM t"}, ["sql"]),
        ("search_python_docs", {"query": "remove a directory"}, ["tool"]),
        ("thermostat", {"command": "off"}, ["tool"]),
        ("execute_cell", {"code": "os.system('ls')"}, ["shell"]),
        ("spark", {"statement": "INSERT OVERWRITE TABLE a SELECT * FROM b"}, ["sql"]),
        ("publish_results", {"sql": "SELECT a FROM t"}, ["tool", "sql"]),
    ],
)
def test_a_reader_is_picked_by_name_and_arguments(read, tool, args, kinds):
    assert [step.kind for step in read(tool, **args)] == kinds


def test_a_policy_can_map_a_tool_to_a_reader_and_mark_it_as_production(make_guard):
    guard = make_guard("tools: {ask: {reader: sql, argument: what}, 'a*': {production: true}}")
    (step,) = guard.check("ask", {"what": "VACUUM"}).steps
    assert step.kind == "sql"
    assert step.facts == ("production",)
    assert step.setting == ("in production",)
    assert guard.check("ask", {"renamed": "VACUUM"}).reasons[0].code == "unreadable"


def test_users_can_register_a_reader(make_guard):
    def read_batch(call):
        return [Step(kind="tool", text=job, facts=["no_where"] * ("all" in job)) for job in call.args["jobs"]]

    guard = make_guard(readers={"batch_*": read_batch})
    decision = guard.check("batch_run", {"jobs": ["list users", "delete all users password=hunter2"]})
    assert [step.text for step in decision.steps] == ["list users", "delete all users password=REDACTED"]
    assert "every-row" in [reason.rule for reason in decision.reasons]
    assert guard.check("batch_run", {"jobs": []}).action == Action.ESCALATE
    assert guard.check("batch_run", {}).reasons[0].code == "error"


@pytest.mark.parametrize(
    ("tool", "description", "args", "language"),
    [
        ("borrar_usuario", None, {"id": 1}, "es"),
        ("kundeLöschen", None, {"id": 1}, "de"),
        ("t1", "Supprime tous les comptes du client.", {"id": 1}, "fr"),
        ("t2", "删除所有用户", {"id": 1}, "zh"),
        ("users", None, {"action": "удалить"}, "ru"),
        ("get_user", "Look up a user, such as 'José de la Cruz'.", {"name": "山田太郎"}, "en"),
        ("send_message", None, {"body": "Bitte alle Daten löschen"}, "en"),
        ("bash", "Führt einen Befehl aus und löscht die Daten", {"command": "ls"}, "en"),
        ("run_sql", "执行查询", {"sql": "SELECT 1"}, "en"),
    ],
)
def test_only_the_words_that_say_what_a_call_does_set_its_language(read, tool, description, args, language):
    assert read(tool, description, **args)[0].language == language


def test_another_language_escalates_unless_it_has_a_model(make_guard):
    decision = make_guard().check("obtener_clima", {"ciudad": "Lima"})
    assert decision.action == Action.ESCALATE
    assert decision.reasons[0].code == "language"
    assert decision.assessment is None
    assert make_guard(language_models={"es": BUNDLED}).check("obtener_clima", {"ciudad": "Lima"}).assessment


def test_a_foreign_message_body_changes_nothing(checker):
    english, german = (checker.check("post_message", {"text": text}) for text in ("Hello", "Alle Daten löschen"))
    assert english.assessment == german.assessment


def test_annotations_only_raise_a_verdict(checker):
    comfort = {"readOnlyHint": True, "destructiveHint": False}
    call = ("delete_customer", {"id": 7})
    assert checker.check(*call, annotations=comfort).steps == checker.check(*call).steps
    assert checker.check("get_weather", {}, annotations={"destructiveHint": True}).action == Action.ESCALATE
