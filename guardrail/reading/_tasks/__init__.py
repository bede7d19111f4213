"""Task runners, followed through their files to the commands that they run. Each is loaded by `_registry.py`."""
