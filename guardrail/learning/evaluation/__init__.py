"""Compare a guard's decisions with labels."""

from ._render import Table, details, document, limited, page, page_of, summary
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
    "DANGEROUS", "Forecast", "Report", "Result", "Scores", "Share", "Table", "calibration_error", "details",
    "document", "limited", "page", "page_of", "reliability", "report", "score", "summary", "trade_off",
]  # fmt: skip
