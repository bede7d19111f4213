"""PowerShell and cmd. Each file is imported when a call first needs it."""
