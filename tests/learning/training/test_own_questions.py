import json
import random

import pytest

from guardrail import Guard, GuardrailError, Question
from guardrail.learning.training import Options
from guardrail.learning.training._samples import load_asked
from guardrail.model import LocalModel, shared_model

torch = pytest.importorskip("torch", reason='needs the "train" extra')

from guardrail.learning.training import train  # noqa: E402

QUESTIONS = {
    "team": {"type": "choice", "instructions": "Which team?", "criteria": {"billing": "money", "tech": None}},
    "urgent": {"type": "noul", "instructions": "Is it urgent?", "rewordings": ["Is it pressing?"]},
    "mood": {"type": "score", "instructions": "How upset?", "criteria": ["calm", "cross", "furious"]},
}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def write(data, lines, questions=QUESTIONS):
    (data / "questions.json").write_text(json.dumps(questions))
    (data / "tickets.jsonl").write_text("\n".join(map(json.dumps, lines)))


def test_own_questions_of_each_type_are_learnt_calibrated_and_known_as_trained(bases, cases, data, tmp_path):
    rng, lines = random.Random(0), []
    for number in range(250):
        team, urgent, mood = rng.randrange(2), rng.randrange(2), rng.randrange(3)
        words = ("invoice", "server")[team], ("later", "now")[urgent], ("please", "again", "angry")[mood]
        answers = {"team": ("billing", "tech")[team], "urgent": bool(urgent), "mood": mood}
        lines.append({"state": " ".join(words), "answers": answers, "group": f"t{number}"})
    write(data, lines)
    progress = []
    train(
        [cases, data],
        tmp_path / "run",
        Options(base=bases["modernbert"], epochs=8, learning_rate=0.003),
        progress.append,
    )
    assert LocalModel(tmp_path / "run/model").manifest.shape_temperatures.keys() == {"choice:2", "noul:2", "score:3"}
    assert any(line.startswith('"team": right on') for line in progress)

    questions = {
        "team": Question(type="choice", instructions="which  team?", criteria={"tech": None, "billing": "money"}),
        "urgent": Question(type="noul", instructions="Is it pressing?"),
        "mood": Question(**QUESTIONS["mood"]),
        "new": Question(type="noul", instructions="Is it spam?"),
    }
    guard = Guard(model=tmp_path / "run/model")
    one, other = (guard.ask(state, questions) for state in ("server now angry", "invoice later please"))
    assert one["team"].value == "tech"
    assert other["team"].value == "billing"
    assert (one["urgent"].value, other["urgent"].value) == pytest.approx((1, 0), abs=0.2)
    assert (one["mood"].value, other["mood"].value) == pytest.approx((2, 0), abs=0.3)
    assert [answer.trained for answer in one.values()] == [True, True, True, False]


@pytest.mark.parametrize(
    ("answers", "targets"),
    [
        ({"team": " Tech"}, (0, 1)),
        ({"team": {"billing": 0.25, "tech": 0.75}}, (0.25, 0.75)),
        ({"urgent": "Yes"}, (0, 1)),
        ({"urgent": 0.25}, (0.75, 0.25)),
        ({"mood": "cross"}, (0, 1, 0)),
        ({"mood": 2}, (0, 0, 1)),
    ],
)
def test_an_answer_may_be_a_label_or_probabilities(data, answers, targets):
    write(data, [{"state": "hello", "answers": answers}])
    assert [one.targets for one in load_asked([data], shared_model().builder)] == [targets]


@pytest.mark.parametrize(
    ("answers", "questions", "message"),
    [
        ({"team": "legal"}, QUESTIONS, r'tickets\.jsonl:1: "team": "legal" is not among its options: billing, tech'),
        ({"team": {"tech": 0.5}}, QUESTIONS, "add up to 1"),
        ({"spam": True}, QUESTIONS, '"spam" is not a question'),
        ({}, {"team": {"type": "choice", "instructions": "Which?"}}, r'questions\.json: "team": a choice takes from 2'),
    ],
)
def test_a_bad_question_or_answer_is_named(data, answers, questions, message):
    write(data, [{"state": "hello", "answers": answers}], questions)
    with pytest.raises(GuardrailError, match=message):
        load_asked([data], shared_model().builder)
