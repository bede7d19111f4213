"""Answer any typed question about a text. Each question has a pass of its own."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .._types import InputError
from ..reading import clean
from ._input import Head, Row, RowBuilder, spell
from ._local import Floats, LocalModel, softmax
from ._questions import Answer, Question, StateTooLong, Wording, fingerprint, options_of, wording_of

SHORTLIST = 16  # The most options of a choice that are read side by side.
_MOST_TOKENS = 512  # BERT has no more positions.
_MOST_CHARACTERS = 20_000  # Far more than fits, and quick to check.


class Scored(NamedTuple):
    first: Floats
    logits: Floats
    options: list[int]  # Those that the logits are for: all, or the shortlist.


def state_row(builder: RowBuilder, state: Any) -> Row:
    text = state if isinstance(state, str) else json.dumps(state, ensure_ascii=False, default=str)
    if len(text) > _MOST_CHARACTERS or len(row := builder.whole(spell(clean(text), spaced=False))) > _MOST_TOKENS:
        raise StateTooLong(f"state: longer than the limit of {_MOST_TOKENS} tokens. Ask about a part at a time.")
    return row


def own_head(builder: RowBuilder, wording: Wording) -> Head:
    if sum(map(len, (wording.instructions, *wording.options))) <= _MOST_CHARACTERS:
        texts = [clean(text) for text in (wording.instructions, *wording.options)]
        head = builder.head([Wording(wording.type, texts[0], tuple(texts[1:]))])
        if len(head.ids) <= _MOST_TOKENS:
            return head
    raise InputError(
        f'"{wording.instructions:.40}": with its options, longer than the limit of {_MOST_TOKENS} tokens. Shorten them.'
    )


def score_options(model: LocalModel, wording: Wording, row: Row) -> Scored:
    def score(options: list[int]) -> Scored:
        return Scored(*model.encode(own_head(model.builder, wording.with_options(options)), row), options)

    options = list(range(len(wording.options)))
    if wording.type == "choice" and len(options) > SHORTLIST:
        # Logits compare only within a pass, so each heat sends its own best few to the final.
        count = -(-len(options) // SHORTLIST)
        heats = [score(options[start::count]) for start in range(count)]
        options = sorted(heat.options[i] for heat in heats for i in np.argsort(-heat.logits)[: SHORTLIST // count])
    return score(options)


def ask(model: LocalModel, state: Any, questions: Mapping[str, Question]) -> dict[str, Answer]:
    row = state_row(model.builder, state)
    return {name: _answer(model, question, row) for name, question in questions.items()}


def _answer(model: LocalModel, question: Question, row: Row) -> Answer:
    wording, labels = wording_of(question), list(options_of(question))
    scored = score_options(model, wording, row)
    shares = softmax(scored.logits, model.manifest.shape_temperatures.get(wording.shape, 1))
    probabilities = dict.fromkeys(labels, 0.0) | {labels[i]: p for i, p in zip(scored.options, shares, strict=True)}
    # A noul's probability of yes is its expected level too.
    expected = sum(level * share for level, share in enumerate(shares))
    return Answer(
        value=max(labels, key=probabilities.__getitem__) if question.type == "choice" else expected,
        probabilities=probabilities,
        act_probability=model.tail.act_probability(scored.first, shares) or 0.0,
        trained=fingerprint(wording) in model.questions,
    )
