"""Whether a command puts a secret in text that others will read, such as a comment. Logging in with one does not."""

import re

from .._generic import is_prose, leaves, sends_a_secret
from .._http import decode_body
from .._reading import Reading
from ._command import Command, Stream, Word, names, parse_options
from ._program import DOWNLOADERS, secret_variables

_TEXT = names("-b --body -t --title -n --notes -c --comment -m --message -d --description -s --subject")
_FIELDS = names("-f -F --field --raw-field")
_FILES = names("-F --body-file --notes-file --input")
_DATA = names("-d --data --data-raw --data-binary --data-urlencode --json -F --form --post-data --body-data")
_KEEPS_SECRETS = names("auth secret variable ssh-key gpg-key config")


def posts_a_secret(reading: Reading, command: Command) -> bool:
    if command.program in DOWNLOADERS:
        return any(_in_body(reading, body) for body in parse_options(command.words, _DATA).values(*_DATA))
    if _KEEPS_SECRETS.intersection(command.args[:1]):
        return False
    options, stdin = parse_options(command.words, _TEXT | _FIELDS | _FILES), command.stdin or Stream()
    texts = options.values(*_TEXT)
    files = [word.text for word in options.values(*_FILES)]
    for field in options.values(*_FIELDS):
        name, _, value = field.text.partition("=")
        if is_prose(name):
            texts.append(field._replace(text=value))
            files += [value[1:]] if value.startswith("@") else []
    if "api" not in command.args[:1]:  # Its input is JSON, which may hold a secret for GitHub to keep.
        texts.append(Word(stdin.text or "", origins=stdin.origins))
    files = [file for file in files if file != "-" and "=" not in file]
    if any(reading.locate(file, "read").zone == "credentials" for file in files):
        return True
    return any(_in_text(reading, text) for text in [*texts, *(Word(reading.body_of(file) or "") for file in files)])


def _in_text(reading: Reading, text: Word) -> bool:
    return "credentials" in text.origins or bool(secret_variables(text)) or reading.redactor.quotes_secret(text.text)


def _in_body(reading: Reading, body: Word) -> bool:
    value = decode_body(body.text)
    if isinstance(value, str):
        value = dict(re.findall(r"(?:^|&)([\w.\[\]-]+)=([^&]*)", value)) or {"body": value}
    prose = [Word(leaf, body.known) for name, leaf in leaves(value) if isinstance(leaf, str) and is_prose(name)]
    return sends_a_secret(reading, value) or any(map(secret_variables, prose))
