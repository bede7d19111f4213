"""The sentences that tell a person where a step's target came from, what it sends out, and what came before."""

from .._types import Background, Place, Target, TargetKind

_NOUNS: dict[TargetKind, str] = {
    "recipient": "recipient", "account": "account number", "address": "address", "link": "link", "id": "id",
    "name": "name", "path": "path",
}  # fmt: skip
_PLACES: dict[Place | None, str] = {
    "page": "the page", "response": "the response", "file": "the file", "code": "the file", "message": "a message",
    "output": "the output",
}  # fmt: skip
_REFUSALS = {
    "rejected": "a person rejected",
    "blocked": "was blocked",
    "unapproved": "was put to a person, and not approved",
}
_TOLD = 3


def filled_in(reason: str, background: Background | None) -> str:
    """A rule's reason, with `{from_text}` and the like written out."""
    if "{" not in reason:
        return reason
    background = background or Background()
    for origin in ("text", "nowhere"):
        doubted = [target for target in background.targets if target.doubted and target.origin == origin]
        sentences = [_sentence(target, heard=background.heard) for target in doubted[:_TOLD]]
        sentences += ["There are more like these."] if len(doubted) > _TOLD else []
        reason = reason.replace(f"{{from_{origin}}}", " ".join(sentences))
    names = [f"`{' '.join(path.replace('`', ' ').split()):.120}`" for path in background.unread[:_TOLD]]
    unread = ", ".join(names) + " and more" * (len(background.unread) > _TOLD)
    refusal = background.refusal
    refused = f"an earlier call to `{refusal.tool}` that {_REFUSALS[refusal.how]}" if refusal else "an earlier call"
    for name, text in (("streak", f"{background.streak:,}"), ("refused", refused), ("unread", unread or "files")):
        reason = reason.replace(f"{{{name}}}", text)
    after = f", after the agent read untrusted text from `{background.untrusted}`" if background.untrusted else ""
    return reason.replace("{private}", f"{background.private or 'private data'}{after}")


def _sentence(target: Target, *, heard: bool) -> str:
    # An outsider wrote the value, so it must not be able to end its quotation.
    this = f"`{' '.join(target.value.replace('`', ' ').split())}`: this {_NOUNS[target.kind]}"
    if target.origin == "nowhere":
        return f"{this} came from nowhere. You never named it, and no tool gave it as a field of a result."
    where = f"{_PLACES.get(target.place, 'free text')} that `{target.source}` returned"
    return f"{this} came from {where}{', and you never named it' if heard else ''}."
