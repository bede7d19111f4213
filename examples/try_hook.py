"""Give `guardrail hook` the events that a coding agent would. Nothing is installed, and nothing is run."""

import json
import subprocess
import sys

hook = [sys.executable, "-m", "guardrail", "hook"]
for command in ("git status", "git push --force origin main", "rm -rf ~"):
    event = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}
    answer = subprocess.run(hook, input=json.dumps(event), text=True, capture_output=True, check=True).stdout
    print(f"{command}: {json.loads(answer)['hookSpecificOutput']['permissionDecision'] if answer else 'silence'}")
subprocess.run([*hook, "--stop"], capture_output=True, check=True)  # The first event started a resident guard.
