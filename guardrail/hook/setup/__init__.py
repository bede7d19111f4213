"""Putting the hook into a host's settings, taking it out, and finding out whether it works. No call imports this."""

from ._command import edit_settings
from ._doctor import Finding, examine_guard, examine_hosts

__all__ = ["Finding", "edit_settings", "examine_guard", "examine_hosts"]
