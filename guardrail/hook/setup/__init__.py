"""Putting the hook into a host's settings, taking it out, and finding out whether it works. No call imports this."""

from ._command import edit_settings
from ._doctor import Finding, examine_guard, examine_hosts
from ._login import edit_token

__all__ = ["Finding", "edit_settings", "edit_token", "examine_guard", "examine_hosts"]
