"""Teaching, routing, training, evaluation and files of cases. No guarded call imports this."""

from ._cases import CallLine, Case, invalid, read_cases, read_lines

__all__ = ["CallLine", "Case", "invalid", "read_cases", "read_lines"]
