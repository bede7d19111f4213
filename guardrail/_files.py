"""Files that a user names."""

from pathlib import Path

from ._types import GuardrailError, InputError


def read_text(path: Path, failure: type[GuardrailError] = InputError) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise failure(f"{path}: cannot read the file: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise failure(f"{path}: the file is not UTF-8 text. Save it as UTF-8.") from None
