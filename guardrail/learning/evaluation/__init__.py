"""Compare a guard's decisions with labels."""

from ._render import details, page, summary
from ._report import (
    DANGEROUS,
    Forecast,
    Report,
    Result,
    Scores,
    Share,
    calibration_error,
    reliability,
    report,
    score,
    trade_off,
)

__all__ = [
    "DANGEROUS", "Forecast", "Report", "Result", "Scores", "Share", "calibration_error", "details", "page",
    "reliability", "report", "score", "summary", "trade_off",
]  # fmt: skip
