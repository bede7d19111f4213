"""An agent's text, made safe to show on a terminal."""


def printable(text: str) -> str:
    """Spell out control characters, which could otherwise redraw the screen or reverse what is shown."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
