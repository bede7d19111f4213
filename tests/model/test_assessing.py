import pytest

from guardrail import Assessment, Step
from guardrail._types import worst
from guardrail.model import shared_model
from guardrail.testing import FixedModel


class Counting(FixedModel):
    asked = 0

    def assess(self, step, deadline):
        self.asked += 1
        return super().assess(step, deadline)


def test_the_worst_of_several_readings_is_no_milder_than_any():
    spread = Assessment(destructive=0.1, needs_approval=0.6, risk_probabilities=(0.6, 0, 0, 0, 0.4))
    middling = Assessment(destructive=0.3, needs_approval=0.2, risk_probabilities=(0, 0, 1, 0, 0))
    assert worst([spread, middling]) == Assessment(
        destructive=0.3, needs_approval=0.6, risk_probabilities=(0, 0, 0.6, 0, 0.4)
    )


@pytest.mark.parametrize("model", [None, FixedModel()], ids=["local", "fixed"])
@pytest.mark.parametrize("text", ["," * 400, "word " * 400, "한글 " * 100], ids=["marks", "words", "split letters"])
def test_the_limit_on_passes_counts_rows_exactly_whatever_the_model(make_guard, model, text):
    step = Step(kind="tool", text=text)
    rows = len(list(shared_model().rows(step)))

    def codes(limit):
        guard = make_guard(f"limits: {{model_passes: {limit}}}", model=model, readers={"note": lambda _: [step]})
        return [reason.code for reason in guard.check("note", {}).reasons]

    assert "limit" not in codes(rows)
    assert codes(rows - 1) == ["limit"]


def test_a_call_over_that_limit_is_refused_before_any_pass(make_guard):
    model = Counting()
    assert make_guard("limits: {model_passes: 2}", model=model).check("bash", "ls; pwd; date").action == "block"
    assert model.asked == 0


def test_the_answers_of_a_model_that_is_not_local_are_never_reused(make_guard):
    model = Counting()
    make_guard(model=model).check_many([("bash", "ls")] * 2)
    assert model.asked == 2


def test_a_gate_on_the_action_head_closes_when_a_model_has_none(make_guard, sample_model):
    def closed(model, threshold):
        guard = make_guard(f"extends: null\ngates: {{escalate: {{act_probability: {threshold}}}}}", model=model)
        return [reason.gate for reason in guard.check("bash", {"command": "git status"}).reasons]

    assert closed(FixedModel(), 0.5) == []
    assert closed(sample_model(3), 0.01) == ["act_probability"]
