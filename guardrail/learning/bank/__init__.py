"""Build the experts of the bank from cards."""

from ._build import build_bank, build_expert, read_cards
from ._files import card_files, read_card
from ._spellings import names_of, spell

__all__ = ["build_bank", "build_expert", "card_files", "names_of", "read_card", "read_cards", "spell"]
