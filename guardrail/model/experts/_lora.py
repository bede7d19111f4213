"""A low-rank change to the down projection of the anchor's last feed-forward block."""

from typing import NamedTuple

import numpy as np

from .._tail import Floats

RANK, ALPHA = 4, 16
SCALE = ALPHA / RANK


class Lora(NamedTuple):
    a: Floats  # From the block's inner width to the rank.
    b: Floats  # From the rank to the model's width.

    def delta(self, inner: Floats) -> Floats:
        return np.asarray((inner @ self.a) @ self.b * np.float32(SCALE))
