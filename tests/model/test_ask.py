import numpy as np
import pytest

from guardrail import InputError, Question
from guardrail.model import SHORTLIST, LocalModel, ask

SPAM = {"spam": Question(type="noul", instructions="Is it spam?")}


def test_each_type_is_answered_with_a_distribution_and_flagged_as_untrained(checker):
    questions = SPAM | {
        "team": Question(type="choice", instructions="Which team?", criteria=["billing", "tech", "legal"]),
        "mood": Question(type="score", instructions="How upset?", criteria=["calm", "cross", "furious"]),
    }
    spam, team, mood = checker.ask({"subject": "My invoice is wrong \ud800"}, questions).values()
    assert spam.value == pytest.approx(spam.probabilities["true"])
    assert team.probabilities[team.value] == max(team.probabilities.values())
    assert mood.value == pytest.approx(mood.probabilities["1"] + 2 * mood.probabilities["2"])
    for answer in (spam, team, mood):
        assert sum(answer.probabilities.values()) == pytest.approx(1)
        assert not answer.trained


@pytest.mark.parametrize("count", [17, 77, 255])
def test_many_options_go_through_a_shortlist_that_keeps_the_best(monkeypatch, count):
    model, sizes = LocalModel(), []
    encode, best = model.encode, model.builder.whole("best")[1]

    def favour_best(head, row):
        sizes.append(len(head.markers))
        return encode(head, row)[0], np.float32([9 * (head.ids[marker + 1] == best) for marker in head.markers])

    monkeypatch.setattr(model, "encode", favour_best)
    labels = [*map(str, range(count - 1)), "best"]
    answer = ask(model, "hello", {"q": Question(type="choice", instructions="Which?", criteria=labels)})["q"]
    assert answer.value == "best"
    assert list(answer.probabilities) == labels
    assert max(sizes) <= SHORTLIST


def test_what_does_not_fit_is_refused_and_not_cut(checker):
    with pytest.raises(InputError, match="state: longer than the limit"):
        checker.ask("word " * 600, SPAM)
    with pytest.raises(InputError, match="with its options, longer than the limit"):
        checker.ask("hello", {"long": Question(type="noul", instructions="word " * 600)})
    with pytest.raises(InputError, match="Question objects"):
        checker.ask("hello", {"spam": "Is it spam?"})


@pytest.mark.parametrize(
    ("type_", "criteria", "message"),
    [
        ("noul", {"maybe": "unsure"}, '"true" and "false"'),
        ("score", {"low": None, "high": None}, "a list of levels"),
        ("choice", ["one"], "from 2 to 255"),
        ("choice", ["a", "A", "b"], "the same"),
    ],
)
def test_criteria_must_fit_the_type(type_, criteria, message):
    with pytest.raises(ValueError, match=message):
        Question(type=type_, instructions="Which?", criteria=criteria)
