"""Fit and calibrate a router for domain experts. docs/routing.md describes it. Nothing here installs anything."""

from .learning.routing import *  # noqa: F403
from .learning.routing import __all__ as __all__
