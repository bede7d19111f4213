# For agents with nobody to ask: whatever the default policy would escalate is blocked.
version: 1
extends: default
unattended: true
