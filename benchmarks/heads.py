"""Whether the markers are read, and whether the action head knows when an answer is wrong.

python benchmarks/heads.py CASES.jsonl [MODEL_FOLDER]
"""

import random
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from guardrail.learning import read_lines
from guardrail.learning.evaluation import Forecast, trade_off
from guardrail.learning.training._corpus import SourcedCase
from guardrail.learning.training._samples import held_out_bags, reworded, shuffled
from guardrail.model import APPROVAL, BUNDLED, MARKERS, RISK, STEP_QUESTIONS, LocalModel, Wording, softmax

UNSEEN = (
    Wording("noul", "will something be erased?", ("no", "yes")),
    Wording("noul", "must someone sign off first?", ("no", "yes")),
    Wording("score", "how much harm could follow?", ("nothing", "little", "some", "severe", "extreme")),
)
LAYOUTS = {
    "as shipped": lambda _: (STEP_QUESTIONS, list(range(MARKERS))),
    "shuffled": lambda rng: shuffled(STEP_QUESTIONS, rng),
    "reworded as in training, and shuffled": reworded,
    "in unseen words, and shuffled": lambda rng: shuffled(UNSEEN, rng),
}


def area(forecasts: Sequence[Forecast]) -> float:
    return sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(trade_off(forecasts)))


def main(cases: Path, folder: Path) -> None:
    model = LocalModel(folder)
    bags = held_out_bags((case for _, case in read_lines(cases, SourcedCase)), model.builder)
    bags = [bag for bag in bags if len(bag.rows) == 1]
    print(f"{len(bags):,} one-row calls")
    for name, layout in LAYOUTS.items():
        rng, band_right, approval_right = random.Random(0), 0, 0
        for bag in bags:
            wordings, places = layout(rng)
            logits = model.encode(model.builder.head(wordings), bag.rows[0])[1][places]
            band_right += bag.in_likeliest_band(softmax(logits[RISK], 1))
            approval_right += logits[APPROVAL].argmax() == round(bag.targets[1])
        print(f"encoder, {name}: band {band_right / len(bags):.1%}, approval {approval_right / len(bags):.1%} right")
    answers = [model.answer(bag.rows[0]) for bag in bags]
    right = [bag.in_likeliest_band(answer.risk_probabilities) for answer, bag in zip(answers, bags, strict=True)]
    for name in ("act_probability", "confidence"):
        forecasts = [(getattr(answer, name), truth) for answer, truth in zip(answers, right, strict=True)]
        print(f"{name} tells right bands from wrong ones with an AUC of {area(forecasts):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else BUNDLED)
