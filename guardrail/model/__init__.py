"""The model that assesses steps: its interface, the local and the remote kind, and the `Assessor` that a call goes to.

Names are imported on first use, so that a guard with a remote or fixed model loads neither ONNX Runtime nor numpy.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._ask import SHORTLIST, Scored, ask, own_head, score_options, state_row
    from ._assessor import Assessor, Setting, is_routine
    from ._bank import BANK, INDEX, INDEX_FORMAT, Bank, CardExpert, Expert, Shelf, index_of, program_name
    from ._cards import LINE, Card, Match, Operation, Part
    from ._folder import TAIL, TOKENIZER, Manifest
    from ._graphs import BUNDLED, INTENT, LOWER, UPPER, begin_bundled, quiet_runtime
    from ._input import Head, Row, RowBuilder, SpecialTokens, readings
    from ._local import (
        RANK,
        SCALE,
        Block,
        Floats,
        LocalModel,
        Lora,
        Pass,
        Raw,
        Tail,
        action_input,
        ngrams,
        option_means,
        shared_model,
        softmax,
    )  # fmt: skip
    from ._lookalikes import TEXTS, LookAlikes, text_of
    from ._model import Model
    from ._questions import (
        APPROVAL,
        DESTRUCTIVE,
        MARKERS,
        RISK,
        STEP_QUESTIONS,
        TYPES,
        Answer,
        Question,
        QuestionType,
        StateTooLong,
        Wording,
        fingerprint,
        options_of,
        wording_of,
    )  # fmt: skip
    from ._sealed import Tensors, digest_of, frozen, read_file, seal, unseal, write_new

__all__ = [
    "APPROVAL", "BANK", "BUNDLED", "DESTRUCTIVE", "INDEX", "INDEX_FORMAT", "INTENT", "LINE", "LOWER", "MARKERS",
    "RANK", "RISK",
    "SCALE", "SHORTLIST", "STEP_QUESTIONS", "TAIL", "TEXTS", "TOKENIZER", "TYPES", "UPPER", "Answer", "Assessor",
    "Bank", "Block", "Card", "CardExpert", "Expert", "Floats", "Head", "LocalModel", "LookAlikes", "Lora", "Manifest",
    "Match", "Model", "Operation", "Part", "Pass", "Question", "QuestionType", "Raw", "Row", "RowBuilder", "Scored",
    "Setting", "Shelf", "SpecialTokens", "StateTooLong", "Tail", "Tensors", "Wording", "action_input", "ask",
    "begin_bundled", "digest_of", "fingerprint", "frozen", "index_of", "is_routine", "ngrams", "option_means",
    "options_of", "own_head", "program_name", "quiet_runtime", "read_file", "readings", "score_options", "seal",
    "shared_model", "softmax", "state_row", "text_of", "unseal", "wording_of", "write_new",
]  # fmt: skip
_LIGHTEST_FIRST = (
    "_graphs _cards _questions _input _folder _model _assessor _sealed _local _lookalikes _bank _ask".split()
)

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = (importlib.import_module(f".{home}", __name__) for home in _LIGHTEST_FIRST)
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]
