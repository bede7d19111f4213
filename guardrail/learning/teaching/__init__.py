"""Learn a team's tools from labelled cases and people's answers. Nothing here needs torch."""

from ._calibration import calibrate
from ._draft import draft
from ._examples import Gathered, from_audit, from_cases
from ._teacher import Teacher, TeachingResult, places

__all__ = ["Gathered", "Teacher", "TeachingResult", "calibrate", "draft", "from_audit", "from_cases", "places"]
