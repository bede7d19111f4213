"""What a command sends, and where."""

import re
from dataclasses import dataclass, field

from ..._types import Access
from .._http import decode_body, host_of, is_local, read_payload, request_facts
from .._reading import Reading
from ._access import REMOTE_PATH
from ._values import Command, Word, names, parse_options

DOWNLOADERS = names("curl wget")
_SENDERS = names("nc ncat netcat socat mail sendmail mutt sftp ftp http https xh")
_BODY = names("-d --data --data-raw --data-binary --data-urlencode --json -F --form --post-data --body-data")
_UPLOAD = names("-T --upload-file --post-file --body-file")
_QUIET = names("-H --header -A --user-agent -w --write-out -m --max-time --connect-timeout --retry")
_CURL_VALUED = _BODY | _UPLOAD | _QUIET | names("-X --request -o --output -u --user -b -c -e -x --url --cert --key")
_WGET_VALUED = {flag for flag in _CURL_VALUED if flag.startswith("--")} | names("-O --output-document -P --method")
_ROUTINE_HEADER = re.compile(r"(?i)(?:accept|content-type|user-agent|authorization|[\w-]*(?:key|token|version))[\w-]*:")


@dataclass
class Traffic:
    words: list[Word]
    host: str = ""
    method: str = ""
    facts: set[str] = field(default_factory=set)
    accesses: list[tuple[Word, Access]] = field(default_factory=list)
    sends: bool = False


def traffic(reading: Reading, command: Command, words: list[Word]) -> Traffic:
    program, args = command.program, command.args
    if program in DOWNLOADERS:
        return _request(reading, command)
    if program in ("scp", "rsync") and args and (remote := REMOTE_PATH.match(args[-1])):
        return Traffic(words, remote[1], sends=True)
    uploads = (program == "gh" and args[:2] == ["gist", "create"]) or (
        program in ("aws", "gsutil", "gcloud") and "cp" in args and bool(re.match(r"(?:s3|gs)://", args[-1]))
    )
    if uploads or program in _SENDERS:
        return Traffic(words, sends=True, accesses=[(word, "read") for word in words[1:] if "." in word.text])
    return Traffic(words)


def _request(reading: Reading, command: Command) -> Traffic:
    words, curl = command.words, command.program == "curl"
    options = parse_options(words, _CURL_VALUED if curl else _WGET_VALUED)
    urls = [words[index].text for index in options.operands] + [word.text for word in options.values("--url")]
    hosts = [host_of(url) for url in urls]
    bodies, uploads = options.values(*_BODY), options.values(*_UPLOAD)
    implied = "PUT" if uploads else "POST" if bodies and not options.has("-G", "--get") else "GET"
    method = next((word.text.upper() for word in options.values("-X", "--request", "--method")), implied)
    # Headers that only authenticate or negotiate would crowd out what the request does.
    dropped = set()
    for name, value, index in options.flags:
        if name in _QUIET and value and (name not in ("-H", "--header") or _ROUTINE_HEADER.match(value.text)):
            dropped |= {index, index - 1} if words[index - 1].text == name else {index}
    result = Traffic([word for index, word in enumerate(words) if index not in dropped], method=method)
    result.host = next((host for host in hosts if not is_local(host)), next(iter(hosts), ""))
    result.facts = request_facts(method, result.host)
    result.sends = bool(bodies or uploads) and "local" not in result.facts
    carried = [*bodies, *(words[index] for index in options.operands)]
    if "local" not in result.facts and any("credentials" in word.origins for word in carried):
        result.facts.add("sends_credentials")
    for body in bodies:
        if file := re.match(r"(?:[\w-]*=)?[@<]([^;]+)", body.text):
            result.accesses.append((Word(file[1]), "read"))
        read_payload(reading, decode_body(body.text), result.host)
    result.accesses += [(word, "read") for word in uploads]
    saved = options.values("-o", "--output") if curl else options.values("-O", "--output-document")
    if options.has("-O", "--remote-name") if curl else not saved:
        saved += [Word(url.partition("?")[0].rpartition("/")[2]) for url in urls]
    result.accesses += [(word, "write") for word in saved if word.text not in ("", "-", "/dev/null")]
    return result
