import numpy as np
import pytest

from guardrail.model import shared_model
from guardrail.model.experts import Lesson, Schedule, fit_lora, number, slots_of, targets_of


@pytest.fixture(scope="module")
def model():
    return shared_model()


def test_the_tails_gradient_is_its_slope(model):
    summed = model.run(model.builder.rows("shell : tidy up")[0]).block.summed
    logits, slopes = model.tail.differentiate(summed[1:])
    nudge = np.random.default_rng(0).normal(0, 0.02, summed.shape).astype("f")
    moved = model.tail.outputs(summed + nudge)[1] - model.tail.outputs(summed - nudge)[1]
    assert logits == pytest.approx(model.tail.outputs(summed)[1], abs=1e-3)
    assert moved / 2 == pytest.approx((slopes * nudge[1:]).sum(axis=1), rel=0.05, abs=2e-4)


def test_a_lora_alone_overturns_the_anchor(model):
    passes = [model.run(model.builder.rows(text)[0]) for text in ("tool : tidy shelf", "tool : wire funds")]
    lessons = [Lesson([one], targets_of(risk, None, None)) for one, risk in zip(passes, (3, 0), strict=True)]
    lora = fit_lora(model, lessons, Schedule(steps=150, rate=0.01, penalty=0))
    answers = [model.calibrated(model.finish(one, lora.delta(one.block.inner))) for one in passes]
    assert lora.a.shape == (model.widths[0], 4)
    assert lora.b.shape == (4, model.widths[1])
    assert answers[0].dangerous > 0.5 > answers[1].dangerous


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,200.50", 1200.5),
        ("$20", 20),
        ("eur 5", 5),
        ("-3", -3),
        ("2k", 2000),
        ("1e+20", 1e20),
        ("2026-01-02", None),
        ("a-104", None),
    ],
)
def test_amounts_are_told_from_other_digits(text, value):
    assert number(text) == value


@pytest.mark.parametrize(
    "call",
    [
        ("pay --amount 1,200 --to x",),
        ("pay --amount=1200",),
        ("AMOUNT=1200 ./pay.sh",),
        ("curl -d '{\"amount\": 1200}' https://pay.internal",),
        ("psql -c 'UPDATE a SET amount = 1200 WHERE id = 3'",),
        ("pay", {"order": {"amount": "1,200"}}),
        ("http_post", {"url": "https://pay.internal/a?amount=1200", "body": {"to": "x"}}),
        ("python", {"code": "pay(amount=1200)"}),
    ],
)
def test_an_argument_is_found_by_its_name_in_every_reader(read, call):
    (step,) = read(call[0], **(call[1:] or [{}])[0])
    assert [[number(value) for value in values] for name, values in slots_of(step)[0].items() if "amount" in name] == [
        [1200]
    ]
