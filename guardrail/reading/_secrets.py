"""Replace secrets, known by the name they go under, by their place in a text or by their shape.

Two aims pull against each other: to leave no part of a secret, and to hide no action. So a value is replaced to its
end where quotes or a file's line mark that end, and only as far as a shell operator where the text may be run.
"""

import bisect
import functools
import html
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus, unquote, unquote_plus

from .._types import Call
from ._values import REDACTED, clean
from ._words import name_words

Span = tuple[int, int]

# Most patterns are never needed, so each is compiled on first use.
_re = functools.cache(re.compile)


# Names

_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|code|wort)s?|pwd|pswd|(?:^|_)pw|secret|kennwort|contrase[nñ]a|senha|mot_?de_?passe"
    r"|wachtwoord|пароль|密码|(?:store|key|db|ssh)pass|(?<!boarding_)(?<!first_)(?<!second_)(?<!proxy_)(?<![a-z])pass"
    r"|(?:api|access|secret|private|account|signing|encryption|master|license|subscription|shared|auth)_?key|api_?keys"
    r"|(?:access|auth|api|refresh|session|bot|id|bearer|private)_?token|authorization|cookies?|(?:^|_)psk"
    r"|(?:security|recovery|backup)_?codes?|(?:seed|recovery)_?phrase|mnemonic)$"
)
_NUMBER_NAME = (
    r"(?:cvv|cvc|(?:card|(?<![a-z])cc)_?(?:number|num|no)|(?:^|_)(?:ssn|nino|cpf|bsn|pesel|aadhaar)|national_?id"
    r"|(?:social_?(?:security|insurance)|national_?(?:insurance|id|identity)|passport|aadhaar|ssn)_?(?:number|no))$"
)
# `password_confirmation`, `password1` and `SECRET_KEY_BASE` are what their first words say.
_QUALIFIERS = (
    r"(?:_?\d++|_(?:confirm(?:ation|ed)?|again|repeat|retype|verify|verification|new|old|current|hash|plain(?:text)?"
    r"|clear(?:text)?|value|string|text|raw|b64|base64|base|pem|data|encrypted|prod(?:uction)?|staging|dev|test|live"
    r"|admin|root|db|primary|secondary))++$"
)
_CODE_WORDS = frozenset("pin otp totp".split())
_TOKEN_WORDS = frozenset("token auth credential credentials creds jwt bearer".split())
_VAGUE_WORDS = _TOKEN_WORDS | {"key", "pass", "session", "sessionid", "signature", "sig", "secret"}
_NAME_HINTS = (
    "pass pw psw psk secret key token auth cookie cred sig cvv cvc card ccn cc_n sess jwt pin otp ssn securit recover "
    "backup phrase mnemo nino cpf bsn pesel aadh nation social kennw contras senha wachtw пароль 密码 bearer"
).split()
_CONNECTION = (
    r"(?:^|_)(?:database|db|direct|datasource|postgres(?:ql)?|pg|mysql|mariadb|mssql|mongo(?:db)?|redis(?:cloud)?"
    r"|valkey|kv|(?:cloud)?amqp|rabbitmq|broker|smtp|jdbc|clickhouse|elasticsearch|cloudinary|webhook)"
    r"_(?:[a-z]+_){0,2}?ur[li](?:_|$)|(?:^|_)(?:dsn|conn(?:ection)?_?str(?:ing)?s?)(?:_|$)"
)
_EXAMPLE = r"(?i)[<{$%*\[].*|x+|\.+|[\w-]*(?:password|passwd|your|example)[\w-]*|pass|pwd?|secret|changeme|redacted"
_REFERENCE = (
    r"(?:(?:\$(?:env:\w++|[A-Z]?[a-z_]++(?:[A-Z][a-z]++)*+|[A-Z_][A-Z\d_]*+|\d|\{\w++(?::?[?+][^}]*+)?\})|\$?\{\{[^{}]*+\}\}"
    r"|\{[a-z_.]*+\}|%\w++%|%(?:\(\w++\))?s|REDACTED)[:/ -]?)++|\?|\*++|\.\.\.|-?[01]"
    r"|(?i:true|false|null|none|nil|undefined|bearer|basic|token|)"
)
# Arguments that hold a file's body or prose, where a line is a value and not a command.
_DATA_WORDS = frozenset(
    "content contents body text data payload message note notes comment description string str config env "
    "environment yaml manifest url uri dsn headers header".split()
)
_ID_NAME = r"(?i)(?:id|ids|order|invoice|tracking|ref|reference|sku|serial|imei|time|timestamp|ts|_at)(?:.?n[ou]\w*)?"


@functools.lru_cache(maxsize=4096)
def _kind_afresh(name: str) -> str:
    """What a name says of its value: "secret", "number", the last word of a vaguer name, or nothing."""
    if not any(map(name.lower().__contains__, _NAME_HINTS)) or name in ("PWD", "OLDPWD"):
        return ""
    stem = _re(_QUALIFIERS).sub("", "_".join(name_words(name)))
    last = stem.removesuffix("_code").rpartition("_")[2]
    if stem == "secret":
        return "secret or its name"
    if _re(_SECRET_NAME).search(stem) and not stem.startswith(("no_", "ask_")):
        return "secret"
    if _re(_NUMBER_NAME).search(stem):
        return "number"
    return last if last in _CODE_WORDS or (last in _VAGUE_WORDS and not stem.endswith("_code")) else ""


_kind_lately = functools.lru_cache(maxsize=1024)(_kind_afresh)


def _kind(name: str) -> str:
    return (_kind_lately if len(name) <= 100 else _kind_afresh)(name)


def _holds_a_name(text: str, lowered: str) -> bool:
    """Whether any word might name a secret. Looking only around the hints spares most texts the slower patterns."""
    for hint in filter(lowered.__contains__, _NAME_HINTS):
        if len(text) != len(lowered):
            return True
        end = 0
        while (start := lowered.find(hint, end)) >= 0:
            word = _re(r"[\w.-]{1,80}").match(text, start)
            end = word.end() if word else start + 1
            # What stands before the hint may belong to the name, as in `dbpass` and `my_apikey`.
            whole = _re(r"[^\w.-]").split(text[max(start - 40, 0) : end])[-1]
            if _kind(whole) or _kind(text[start:end]):
                return True
    return False


def may_name_a_secret(name: str) -> bool:
    return _kind(name[-100:]) not in ("", *_CODE_WORDS)


def shows_a_secret(variable: str) -> bool:
    """Whether to print this variable is to show a secret. A connection string usually holds a password."""
    return may_name_a_secret(variable) or bool(_re(_CONNECTION).search("_".join(name_words(variable[-100:]))))


def _is_secret(name: str, value: str) -> bool:
    if not (kind := _kind(name[-100:])) or _re(_REFERENCE).fullmatch(value):
        return False
    if kind == "secret":
        return True
    if kind == "secret or its name":  # As in `--secret prod/db`.
        return not re.fullmatch(r"[a-z]++(?:[/_-][a-z]++)++", value)
    if kind == "number":
        return bool(re.fullmatch(r"[\w .-]*\d[\w .-]*", value[:100]))
    if kind in _CODE_WORDS:
        return value.isdigit() and 4 <= len(value) <= 10
    if kind in _TOKEN_WORDS and len(value) >= 6 and re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[^\s/.]++", value):
        return True
    return _looks_random(value)


def _looks_random(value: str) -> bool:
    """Tell a token from a name such as `backups/2024/db.sql`, whose letters and digits keep apart."""
    return bool(re.fullmatch(r"[\w+/=.~-]{16,}", value)) and len(re.findall(r"[A-Za-z]\d", value)) >= 3


# Shapes

# The prefixes that services give their tokens, under the least number of characters that follow. See NOTICE.md.
_PREFIXES = {
    8: r"[sr]k_(?:live|test|prod)_",
    10: r"xox[abeoprs]- xoxe\.xox[bp]- xapp-\d- FLWSECK(?:_TEST)?-",
    16: r"whsec_ grt_ gl(?:pat|ptt|rt|dt|ft|ffct|imt|agent|oas|soat|cbt)- sm_[aps]at_",
    20: r"gh[pousr]_ github_pat_ GR1348941 hv[sb]\. sq0(?:atp|csp)- NR(?:AK|II)- sk-(?=[\w-]{0,60}\d)",
    30: r"AIza GOCSPX- ya29\. AGE-SECRET-KEY-1 do[opr]_v1_ dp\.(?:pt|st|sa|ct)\. dt0c01\. dnkey- duffel_(?:test|live)_ "
    r"EZ[AT]K fo1_ fio-u- gl(?:c|sa)_ HRKU- lin_api_ ntn_ p8e- PMAK- pnu_ pplx- pscale_(?:tkn|oauth|pw)_ rdme_ sgp_ "
    r"shp(?:at|ca|pa|ss)_ shippo_(?:live|test)_ sntry[su]_ sq[upa]_ tfp_ tk-us- xkeysib- sha256~ AQVN CLOJARS_ "
    r"(?:npm_|hf_|api_org_|rubygems_|pul-|ico-|dapi)(?=[A-Za-z\d]{30})",
    40: r"pypi- AKCp cmVmd ATATT3 ABSK bedrock-api-key- ops_eyJ eyJrIjoi EAA[ACM] fm[12][ar]?_ s-s4t2(?:ud|af)-",
}
_TOKENS = (
    r"(?<![\w-])(?=[\w.~:-]{16})(?:"
    + "".join(rf"(?:{'|'.join(group.split())})[\w+=-]{{{least},}}+|" for least, group in _PREFIXES.items())
    + r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}|LTAI[A-Za-z\d]{20}|SK[a-f\d]{32}|key-[a-f\d]{32}|[a-f\d]{32}-us\d\d?"
    r"|A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}|pat[A-Za-z\d]{14}\.[a-f\d]{64}|[\w~.]{3}\dQ~[\w~.-]{31,34}"
    r"|\w{14}\.atlasv1\.[\w=-]{60,}|(?:bot)?\d{5,16}:A[\w-]{34}|SG\.[\w-]{16,}+\.[\w-]{16,}"
    r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"
    r"(?:[./](?=[\w+=-]{0,20}\d[A-Za-z])[\w+=-]{8,}+)*+"  # Some go on, in further parts or in base64.
)
_ARMOUR = r"[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_PRIVATE_KEY = (
    rf"-----BEGIN {_ARMOUR}(?:(?:\s|\\[nr])*+(?:Proc-Type|DEK-Info|Version|Comment|Charset): [^\n\\;|&`$]*+)*+"
    r"(?:(?:\s|\\++[nr])*+[A-Za-z\d+/=]{16,}+)*+"
    rf"(?:(?:(?:\s|\\++[nr])*+[A-Za-z\d+/=]++(?! )){{0,3}}+(?:\s|\\++[nr]|[A-Za-z\d+/=]++ (?=-))*+-----END {_ARMOUR})?"
)
_LONG_WORD = re.compile(r"[\w.~:-]{16}", re.ASCII)
_DIGITS = re.compile(r"[0-9][0-9](?:(?:[ .-]?[0-9]){4}|[A-Z][0-9][0-9][A-Z])")
_CARD = r"(?<![\w.-])(?<!s/)(?:\d{14,16}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![\w-]|\.\w)"
_ISSUER = (
    r"(?=\d{16}$)(?:4|5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720|6011|64[4-9]|65|62|352[89]|35[3-8])"
    r"|(?=\d{15}$)3[47]|(?=\d{14}$)3(?:0[0-5]|[68])"
)
_IDENTITY = (
    r"(?<![\w.-])(?:(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}"  # United States
    r"|[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]( ?)\d\d\1\d\d\1\d\d\1[A-D]"  # United Kingdom
    r"|\d{3}\.\d{3}\.\d{3}-\d\d|756\.\d{4}\.\d{4}\.\d\d"  # Brazil, Switzerland
    r"|[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]"  # Italy
    r"|\d\d(?:0[1-9]|1[0-2])[0-3]\d-[1-4]\d{6}"  # South Korea
    r"|(?P<spain>\d{8}[A-Z])|(?P<china>[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX]))(?![\w-]|\.\w)"
)


def _shapes(text: str) -> Iterator[Span]:
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in _re(_PRIVATE_KEY).finditer(text))
    if _LONG_WORD.search(text):
        yield from (match.span() for match in _re(_TOKENS).finditer(text))


def _numbers(text: str, name: str) -> Iterator[Span]:
    """Card and identity numbers, unless the word before one says that it is an id or a time."""
    for match in itertools.chain(_re(_CARD).finditer(text), _re(_IDENTITY).finditer(text)):
        before = text[max(match.start() - 30, 0) : match.start()] or name
        if _checks_out(match) and not _re(rf"{_ID_NAME}\W*$").search(before.replace("paid", "")):
            yield match.span()


def _checks_out(match: re.Match[str]) -> bool:
    number = re.sub(r"[ -]", "", match[0])
    if match.lastgroup == "spain":
        return number[-1] == "TRWAGMYFPDXBNJZSQVHLCKE"[int(number[:-1]) % 23]
    if match.lastgroup == "china":
        return sum("0123456789X".find(digit) << place for place, digit in enumerate(reversed(number))) % 11 == 1
    if match.re.pattern == _IDENTITY:
        return True
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(number)))
    return luhn % 10 == 0 and bool(_re(_ISSUER).match(number))


# Places

_NAME = r"(?P<name>[\w.-]{2,80}+)"
_Q = r"""(?:\\*+['"])?"""
_OPEN = r"""(?P<open>['"])?"""  # A quote that opens before the value does, and closes after it.
_LATER = r"\b[^\n;|&]{0,200}?(?<= )"  # Further on in the same command.
_STRING = r"""'[^'\n]{0,200}+'|"[^"\n]{0,200}+\""""
_WORD = rf"""(?:{_STRING}|[^\s;|&'"-][^\s;|&]{{0,200}}+)"""
_ECHO = r"\b(?:echo|printf)(?: -[neE]+| '%s(?:\\n)?')? "
_PIPED = r"(?!.?\w++ [-/~.*])(?=[^\n]{1,300}?\| *+(?:sudo )?"
_TAKES_A_FIELD = r"(?:-[edFH]|--(?:env|data[\w-]*|form|header|from-literal|set[\w-]*|build-arg)|-var|export|echo|^ *+-)"
_NAMED = (
    # `-psecret` is MySQL's flag with its password, and the word after it is the subcommand.
    r"(?!-p(?:(?:my|root|test|dev|admin|db)[_-]?)?(?:secret|pass(?:word)?)\b)"
    rf"(?<![\w.-])(?:(?P<flag>--?[A-Za-z][\w-]{{1,60}}+)[ \t]++(?![-=])|{_NAME}{_Q}(?:\]|%5[Dd]|`)?"
    r"(?:: ?(?:str|bytes|[Ss]tring|&str|SecretStr|Final|Optional)[\w\[\] |]{0,20}?(?= ?=)| string(?= =))?"
    r"(?P<sign>[ \t]*+(?:=>|:=|\?=|={1,3}|!==?|:-|:(?![:?+]|//))[ \t]*+))"
)
# Each is a word that the text must hold, and what comes just before a value. A `name` decides whether it is secret.
_PLACES = (
    ("hooks.slack.com", r"hooks\.slack\.com/(?:services|workflows|triggers)/"),
    ("/api/webhooks/", r"discord(?:app)?\.com/api/webhooks/\d++/"),
    ("webhook.office.com", r"\.webhook\.office\.com/webhookb2/"),
    ("bearer ", r"(?i)\bbearer (?=[\w.~+/=-]{0,40}\d)(?=[\w.~+/=-]{6})"),
    ("authorization", rf"(?i)authorization{_Q}[:=,] *+{_Q}(?:bearer|basic|token|bot|apikey) "),
    ("identified ", r"(?i)\bidentified (?:with \w++ )?(?:by|as) (?!password\b|random\b)"),
    ("password", r"""(?i)\bpassword (?:for \S{1,100} ?= ?)?(?=[EN]?\\?['"]\S)"""),
    ("pass", r"""(?i)\bpass(?:word|phrase|code) (?:is|to|was):? (?=['"]|\S{0,40}[\d!@#%^*])"""),
    ("password ", r"(?m)(?:\b(?:login|machine|connect) \S{1,100}\s++|^[ \t]++(?=\S++ \S++$))password "),
    ("curl", rf"\s(?:-[uU]|--(?:proxy-)?user)[ =]?{_OPEN}[\w.@$-]{{0,100}}+:"),
    ("smb", rf"\s-U ?{_OPEN}[\w.@\\/-]{{1,100}}+%"),
    ("mysql", rf"\bmysql\w*+{_LATER}(?:-p|password )"),
    ("mariadb", rf"\bmariadb{_LATER}-p"),
    ("sshpass", r"\bsshpass -p ?"),
    ("login", rf"\blogin{_LATER}-p "),
    ("mongo", rf"\bmongo(?:sh|dump|restore|export|import)?{_LATER}-p "),
    ("useradd", rf"\buseradd{_LATER}-p "),
    ("usermod", rf"\busermod{_LATER}-p "),
    ("net user", rf"\bnet user {_WORD} (?![/*])"),
    ("add_user", rf"\badd_user {_WORD} "),
    ("change_password", rf"\bchange_password {_WORD} "),
    (
        " -p",
        rf"(?<![\w.])(?:sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub){_LATER}-P ?|\b(?:7za?|rar|unrar){_LATER}-p",
    ),
    ("ldap", rf"\bldap[a-z]++{_LATER}-w "),
    ("openssl", rf"\bopenssl (?:enc{_LATER}-[kK] |passwd (?:-salt \S++ |-\w++ )*+)"),
    ("ssh-keygen", rf"\bssh-keygen{_LATER}-[NP] "),
    ("security ", rf"\bsecurity (?:add-\w++-password{_LATER}-w|\w++-keychain -p) "),
    ("redis-cli", rf"\bredis-cli{_LATER}(?:-a|(?i:auth)) "),
    ("auth ", rf"(?im)^auth (?:\S++ (?=\S))?(?={_WORD}$)"),
    ("requirepass ", r"(?i)\brequirepass "),
    ("masterauth ", r"(?i)\bmasterauth "),
    ("htpasswd", rf"\bhtpasswd (?=-\w{{0,5}}b)(?:-\w++ )++(?:{_WORD} ){{1,2}}"),
    ("chpasswd", rf"{_ECHO}{_PIPED}chpasswd){_OPEN}[\w.$-]++:"),
    ("chpasswd", rf"chpasswd[^\n<]{{0,40}}<<< ?{_OPEN}[\w.$-]++:"),
    (
        "|",
        rf"{_ECHO}{_PIPED}(?:(?:smb)?passwd|sudo -\w*S"
        rf"|[^\n|;&]{{0,200}}(?:--password-stdin|--with-token|secret [cps]\w++))\b)",
    ),
    ("securestring", r"(?i)\bConvertTo-SecureString (?:-String )?(?!-)"),
    ("secret", rf"\bsecret set{_LATER}(?:-b|--body)[ =]|\bkeyvault secret set{_LATER}--value "),
    ("sqlplus", r"\bsqlplus (?:-\w++ )*+\w++/"),
    ("login(", rf"\blogin\((?:{_STRING}|[\w.]++), ?(?=['\"])"),
    ("auth", rf"(?:\bauth ?= ?|BasicAuth|DigestAuth)\((?:{_STRING}|[\w.]++), ?(?=['\"])"),
)
_NAMED_PLACES = (
    ("set", rf"(?i)(?:\bset(?:x|env)?|\bconfig:set) (?:--?\w++ )*+{_NAME} (?![=-]|to\b|for\b)"),
    ("env ", rf"(?m)^ENV {_NAME} (?!=)"),
    (
        "value",
        rf"""(?i)(?:name|key){_Q}(?: ?[:=] ?| ){_Q}[\w./-]{{0,80}}?(?<![\w.-]){_NAME}{_Q}(?:[,\s]|\\n){{1,60}}+"""
        rf"""{_Q}(?:--|parameter)?value{_Q}(?: ?[:=] ?| )""",
    ),
    (
        ",",
        rf"""(?:(?<=\w)\(|[\[,]\s?[(\[])\s*+\\?['"]#?(?!pass(?:wd)?\b){_NAME}\\?['"],\s*+"""
        r"""(?=\\?['"][^\n]{1,300}?['"]\s*+[)\]])""",
    ),
    ("", rf"(?m)(?<![\w-]){_TAKES_A_FIELD}[ =](?P<open>['\"])(?P<field>)(?!PASS: ){_NAME}(?:=|: )(?!\\?['\"])"),
)
_URL = r"(?i)(?:(?P<web>https?|wss?)|\w)://[^\s/:@'\"]{0,200}+:"
_WHOLE = (
    ("@", r"(?i)://(?=[\w-]{0,40}\d)(?P<value>[\w-]{20,}+)@"),
    ("@tcp(", r"(?<![\w.-])[\w.-]{1,60}+:(?P<value>[^\s'\"`]{1,200}?)@tcp\("),
    ("jdbc:oracle", r"jdbc:oracle:\w++:\w++/(?P<value>[^\s@]{1,200}+)@"),
    (":5432:", r"(?m)(?:^|['\"])[\w.*-]++:5432:[\w*-]++:[\w*-]++:(?P<value>[^\s'\"`]++)"),
    ("cookie", r"(?i)cookie(?::| )[ ]?['\"]?(?P<value>[\w.-]++=[^\s;'\"`$|&<>]*+(?:; ?[\w.-]++=[^\s;'\"`$|&<>]*+)*+)"),
)
_NAMED_WHOLE = (
    (
        "</",
        rf"<(?:\w++:)?{_NAME}(?: [^<>]{{0,200}}+)?>\s*+(?P<value><!\[CDATA\[.{{0,500}}?\]\]>|[^<]{{1,5000}}+)\s*+</",
    ),
    ("\n", rf"(?m)^(?P<indent> *+){_NAME}: [|>][+-]?\n(?P=indent) ++(?P<value>.++(?:\n(?P=indent) .++)*+)"),
    ("form-data", rf'name="{_NAME}"\r?\n\r?\n(?P<value>[^\r\n]++)'),
)


# Where a value ends

_SHELL_QUOTE = r"""'"'"'|'\\''"""  # How a shell writes a quote inside quotes.
_QUOTED = {
    "'": rf"((?:{_SHELL_QUOTE}|''|\\.|[^'\\\n])*+)'",
    '"': rf'((?:{_SHELL_QUOTE}|\\.|[^"\\\n])*+)"',
    '\\"': r'((?:\\\\\\[\\"]|\\[^"\n]|[^"\\\n])*+)\\"',
    "'''": r"(?s)(.{0,5000}?)'''",
    '"""': r'(?s)(.{0,5000}?)"""',
}
_OPENING = (
    r"(?:(?i:Secret(?:Str|Bytes)|crypt|md5|sha\d*|password|\w{0,20}hash\w{0,20}|str) ?\(|[rbufEN$](?=['\"]))?"
    r"""(?P<quote>'''(?!')|\"\"\"|\\*+['"])"""
)
_BARE = (
    r"""(?:\$?\{\{[^{}\n]{0,200}+\}\}|\$\{\w++\}|%\(\w++\)s|\\[^nr'"\n]|[^\s'"`;&|<>()\\,}\]$]|\$(?!\()"""
    r"""|,(?![\s'"]|[\w.-]{1,60}[=:]|$)|[}\]](?![\s,'"}\]);]|$))++"""
)
# A shell joins `'ab'cd"ef"` into one word. In code, an operator or a keyword may stand as close to a quote.
_PIECE = r"""'([^'`$\n]*+)'|"([^"`$\\\n]*+)"|((?:[^\s'"`;&|<>()\\,{}\[\]$]|\$(?![({])|\\[^\w'"\n])++)"""
_JOINED = rf"(?![.+%*]|(?i:and|or|if|else|for|in|where|with|from|union|limit)\b)(?:{_PIECE})++(?![(\[])"
# A call, a type or a variable in source code.
_EXPRESSION = (
    r"`|<[A-Za-z_ -]++>|\{[a-z_]\w*+[(.]"
    r"|(?:[A-Za-z]++\d*+|[A-Za-z]*+[_.][\w.]++)(?:\((?:[)'\"]|$|[\w.]++[,)(=\[ ])|\[['\"])"
    r"|(?:await|new|lambda|not|function|async) "
    r"|(?:self|this|os|process|args|opts|options|config|cfg|settings|env|req|request|var|secrets|data|user)\.[A-Za-z_.]++"
    r"(?![^\s,;)}])|(?:str|bytes|[Ss]tring|SecretStr|bool|boolean|int|Optional\[\w++\]|:[a-z_]++)(?![^\s,;)}])"
    r"|[\[{(|>][+-]?(?:\s|$|['\"\]})])"
)
_NEXT_FIELD = r"""[&;,\s]\s*+[\w.\[\]%-]{1,60}+(?: \w++)?=(?!=|$)|\s#|\\n|[,;]?\s*+$|['"][\s,;)}\]]*+$"""
_COMMAND = (
    r"[;&|]\s|\s[;&|<>]|&&|\|\||[;&|][\w./-]++\s|\s(?:--?[A-Za-z]|[/~*$]|\.\.?(?:/|\s|$))"
    r"|(?:^|[\s;&|])(?i:sudo|rm|dd|sh|bash|ssh|git|make|npm|npx|node|python3?|docker|kubectl|helm|terraform|aws|psql"
    r"|mysql|curl|reboot|shutdown|drop|dropdb|truncate|delete)(?:\s|$)"
)
_SUBSTITUTION = r"\$\((?=[^)]{0,500}+\))|`(?=[^`]{0,500}+`)"
_SKIPPED = r"\\.|(?<=[a-z])'(?=(?:s|t|re|ve|ll|d|m)\b)|(?<!\S)#[^\n]*+"
_STRINGS = {
    False: rf"""(?s){_SKIPPED}|(?P<string>'[^']*+'|"(?:\\.|[^"\\])*+")""",
    True: rf"""{_SKIPPED}|(?P<string>'[^'\n]*+'|"(?:\\.|[^"\\\n])*+")""",
}
_HEREDOC = r"(?ms)^(?P<head>[^\n<]{0,200}+<<-? ?['\"]?(?P<mark>\w++)[^\n]*+)\n(?P<body>.*?)(?:^\s?(?P=mark)$|\Z)"
_SCRIPT = r"\.(?:sh|bash|zsh|ps1|bat|cmd|sql)\b|(?:Make|Docker|just)file|rc\b(?<!npmrc)(?<!netrc)(?<!src)|profile\b"
_INSERT = (
    r"(?i)\binto\s++[^\s(]{1,200}+\s*+\((?P<columns>[^()]{1,5000}+)\)\s*+(?:values\s*+(?=\()|(?P<select>select)\b)"
)
_SQL_PIECE = r"""\s*+(?:(?P<cell>'(?:''|\\'(?!\s*+[,)])|[^'])*+'|\\?"[^"]*+"|\d++)|[^\s'"(),;]++|[(),])"""
_LONGEST = 1000


class _Text:
    """Finds the secrets in one text. It is `data` if it is a file's body or prose, and so is not run as it stands."""

    def __init__(self, text: str, data: bool) -> None:
        self.text, self.data = text, data and not text.startswith("#!")

    def secrets(self) -> Iterator[Span]:
        text, lowered = self.text, self.text.lower()
        named = _holds_a_name(text, lowered)
        for pattern in [pattern for hint, pattern in _PLACES + (_NAMED_PLACES if named else ()) if hint in lowered]:
            yield from self._after(pattern)
        for pattern in [pattern for hint, pattern in _WHOLE + (_NAMED_WHOLE if named else ()) if hint in lowered]:
            for match in _re(pattern).finditer(text):
                if _is_secret(match.groupdict().get("name", "password"), match["value"].strip()):
                    yield from self._around_commands(*match.span("value"))
        if "://" in text and "@" in text:
            yield from self._in_urls()
        if named:
            yield from self._after(_NAMED)
            yield from self._in_inserts() if "into" in lowered else ()
            yield from self._in_manifests() if "kind: Secret" in text else ()
            yield from self._in_table() if self.data else ()
        if not self.data and "<<" in text and (named or "://" in text):
            yield from self._in_heredocs()

    def _after(self, pattern: str) -> Iterator[Span]:
        position = searched = 0
        while lead := _re(pattern).search(self.text, position):
            groups, position = lead.groupdict(), max(lead.end(), lead.start() + 1)
            name = groups.get("flag") or groups.get("name") or "password"
            if not _kind(name) or self._only_looks_named(lead, groups.get("sign") or ""):
                continue
            # A long value is searched again only for the plainest names, which keeps the work linear.
            if position < searched and _kind(name) != "secret":
                continue
            start, end, inert = self._value(lead, groups)
            searched = end if end - start > 100 else searched
            if _is_secret(name, self.text[start:end]):
                spans = list(self._around_commands(start, end, inert=inert))
                yield from spans
                if spans == [(start, end)] and groups.get("sign") in (None, "="):
                    yield from self._rest_of_word(lead, start, end)
                position = end if spans == [(start, end)] else position

    def _rest_of_word(self, lead: re.Match[str], start: int, end: int) -> Iterator[Span]:
        """The further pieces of a value that is only partly quoted, or is quoted in several ways."""
        text = self.text
        if not text.startswith(("'", '"'), end):
            return
        end += text[end] in text[lead.start() : start]  # This quote closes the first piece, or else opens the next.
        outer_end = self._string_at(lead.start())[1]
        if joined := _re(_JOINED).match(text, end, min(outer_end - 1 if outer_end else len(text), end + _LONGEST)):
            for piece in _re(_PIECE).finditer(text, *joined.span()):
                # Should the quotes have been paired wrongly, what lies between two of them may be run.
                if _re(rf"[;&|(]|^\s|{_COMMAND}").search(value := piece[piece.lastindex or 0]):
                    return
                if _is_secret("password", value):
                    yield piece.span(piece.lastindex or 0)

    def _only_looks_named(self, lead: re.Match[str], sign: str) -> bool:
        """As in a test's `PASS: it works`, the task `users:password:reset` and the empty variable of `PASS= ls`."""
        if sign.startswith(":"):
            return lead["name"] == "PASS" or (sign == ":" and self.text[lead.start() - 1 : lead.start()] == ":")
        return sign == "= " and not self.data and not _re(_OPENING).match(self.text, lead.end())

    def _value(self, lead: re.Match[str], groups: dict[str, Any]) -> tuple[int, int, bool]:
        """Where the value after a lead starts and ends, and whether its quotes keep a shell from expanding it."""
        text, start = self.text, lead.end()
        mark = groups.get("open")
        in_env_file = self.data and groups.get("sign") == "=" and lead["name"].isupper()
        if not mark and (opening := _re(_OPENING).match(text, start)):
            mark, start = opening["quote"], opening.end()
            if len(mark) == 1 and self._string_at(start - 1)[1] == start and not text[start : start + 1].isalnum():
                return start, start, False  # The quote closes a string, as in `input("Password: ")`.
        elif not mark and not in_env_file and _re(_EXPRESSION).match(text, start, start + _LONGEST):
            return start, start, False
        if scheme := re.match(r"(?i)(?:bearer|basic|token) ", text[start : start + 7]):
            start += scheme.end() if "auth" in lead[0].lower() else 0
        if mark and (end := self._closing(mark, start)) is not None:
            end = self._field_end(start, end) if "field" in groups else end
            return start, end, mark == "'" and not self._string_at(lead.start())[1]
        # After `--set password=x`, a comma may start the next setting.
        in_list = groups.get("sign") and not lead["name"].isupper()
        bare = _re(_BARE if in_list else rf"(?:{_BARE}|,(?=\w))++").match(text, start, start + _LONGEST * 10)
        end = bare.end() if bare else start
        if groups.get("sign") and not mark:
            end = max(end, self._unquoted_end(lead, start))
        return start, end, False

    def _closing(self, mark: str, start: int) -> int | None:
        """Where a quoted value ends. None if a shell might end the quote elsewhere, and run what lies between."""
        text = self.text
        match = _re(_QUOTED[mark]).match(text, start) if mark in _QUOTED else None
        if not match or ("\\'" in match[1].replace("'\\''", "") and _re(_COMMAND).search(match[1])):
            match = _re(rf"([^'\"\n]*?){re.escape(mark)}" if mark != "'" else r"([^'\n]*+)'").match(text, start)
        if not match:  # It may go on over several lines.
            opened, closed = self._string_at(start)
            return closed - 1 if opened == start - 1 and not _re(_COMMAND).search(text, start, closed) else None
        outer_start, outer_end = self._string_at(start - 1)
        value = _re(_SHELL_QUOTE).sub("", match[1])
        leaves = outer_end and outer_end < match.end() and (text[outer_start] in value or outer_end == start)
        return None if leaves and not self.data and re.search(r"[\s;&|<>]", value) else match.end(1)

    def _unquoted_end(self, lead: re.Match[str], start: int) -> int:
        """How far past a shell's word a value goes: in a file, to the end of its line or to the next field."""
        text, sign = self.text, lead["sign"]
        before = text[max(lead.start() - 40, 0) : lead.start()]
        end = start + len(text[start : start + _LONGEST].partition("\n")[0])
        if string_end := self._string_at(lead.start())[1]:
            end = min(end, string_end - 1)
        leads_line = re.search(r"(?:^|\n|\\n)[ \t]*+(?:- |export )?\Z", before)
        if self.data and (leads_line or before.endswith(";")):
            stop = None
        elif leads_line and sign != "=" and not string_end:
            stop = r"[;&|<>]"
        elif self.data or (string_end and before.endswith(("?", "&"))):
            stop = r"""[\s'"]|[)}\]>](?!\w)|</"""
        else:
            return start
        if stop and (found := _re(stop).search(text, start, end)):
            end = found.start()
        return self._field_end(start, end)

    def _field_end(self, start: int, end: int) -> int:
        value = self.text[start:end]
        value = value[: found.start()] if (found := _re(_NEXT_FIELD).search(value)) else value
        if _re(_COMMAND).search(value):
            value = re.split(r"[\s;&|<>]|\$\(|`", value, maxsplit=1)[0]
        return start + len(value)

    def _around_commands(self, start: int, end: int, *, inert: bool = False) -> Iterator[Span]:
        """The parts of a value on either side of a command substitution. An `inert` one counts if it has arguments."""
        value = self.text[start:end]
        found = _re(r"(?:\$\(|`)[\w./-]++ [^)`]{0,500}+[)`]" if inert else _SUBSTITUTION).search(value)
        if not found and not inert and re.search(r"[)`]", self.text[end : end + _LONGEST]):
            found = _re(r"(?:\$\(|`)[\w./-]++ ").search(value)  # Its end lies past a quote of its own.
        if not found:
            yield start, end
            return
        if found.start():
            yield start, start + found.start()
        if (last := max(value.rfind(")"), value.rfind("`")) + 1) > found.end() and re.fullmatch(_BARE, value[last:]):
            yield start + last, end

    @functools.cached_property
    def _strings(self) -> list[Span]:
        return [match.span() for match in _re(_STRINGS[self.data]).finditer(self.text) if match["string"]]

    def _string_at(self, position: int) -> Span:
        """The quoted string that opened before this position and holds it, or (0, 0)."""
        index = bisect.bisect_left(self._strings, (position, 0))
        return self._strings[index - 1] if index and position < self._strings[index - 1][1] else (0, 0)

    def _in_urls(self) -> Iterator[Span]:
        for lead in _re(_URL).finditer(self.text):
            start, string_end = lead.end(), self._string_at(lead.start())[1]
            alone = not re.search(r"\s", self.text[max(lead.start() - 40, 0) : lead.start()]) and lead.start() < 40
            free = self.data or string_end or alone
            rest = self.text[start : min(start + 300, string_end or len(self.text))].partition("://")[0]
            if lead["web"]:
                # A browser takes the first host, and a port is no password.
                pattern = r"(?!\d*+[/?#\\])(\S+?)@[\w.${}-]++(?:[:/?#\s'\"),;]|$)"
            else:
                pattern = r"(?!\d++(?:\s|/\w*+(?:[?\s'\"]|$)))((?:[^\n@]*+@)(?:(?:(?!\?\w++=)[^\s@])*+@)*+)"
            if not (found := _re(pattern).match(rest)):
                continue
            value = found[1].removesuffix("@")
            acts = _re(_COMMAND).search(value) if free else re.search(r"[\s;|<>]|&&", value)
            if not acts and _is_secret("password", value):
                yield from self._around_commands(start, start + len(value))

    def _in_inserts(self) -> Iterator[Span]:
        """The cells of an INSERT that lie under a secret's column."""
        position = 0
        while insert := _re(_INSERT).search(self.text, position):
            columns = [column.strip('\\"`[] \t\r\n') for column in insert["columns"].split(",")]
            position, depth, column = insert.end(), int(bool(insert["select"])), 0
            while (piece := _re(_SQL_PIECE).match(self.text, position)) and (depth or piece[0].strip() in "(,"):
                position, mark = piece.end(), piece[0].strip()
                if mark.lower() in ("from", "where") and insert["select"]:
                    break
                depth += (mark == "(") - (mark == ")")
                column = column + (mark == "," and depth == 1) if depth else 0
                if (cell := piece["cell"]) and column < len(columns):
                    edge = 0 if cell.isdigit() else 2 if cell[0] == "\\" else 1
                    start, end = piece.start("cell") + edge, position - edge
                    if _is_secret(columns[column], value := self.text[start:end]) and not re.search(r"\);|;\s", value):
                        yield from self._around_commands(start, end)

    def _in_manifests(self) -> Iterator[Span]:
        """Every value of a Kubernetes Secret, whatever its name."""
        for block in _re(r"(?m)^(?:data|stringData):\n((?: .*+\n?)++)").finditer(self.text):
            for line in _re(r"(?m)^ ++[\w.-]++: ['\"]?([^|>'\"\n].*?)['\"]?$").finditer(self.text, *block.span(1)):
                if not _re(_COMMAND).search(line[1]):
                    yield from self._around_commands(*line.span(1))

    def _in_table(self) -> Iterator[Span]:
        """The cells of a CSV file that lie under a secret's column."""
        if not (header := _re(r'((?:"?[\w .-]{1,40}+"?,)++"?[\w.-][\w .-]{0,40}+"?)\r?\n').match(self.text)):
            return
        columns, column = header[1].split(","), 0
        for cell in _re(r'(?:"((?:[^"]|"")*+)"|([^,\r\n]*+))(,|\r?\n|$)').finditer(self.text, header.end()):
            group = 1 if cell[1] else 2
            if column < len(columns) and _is_secret(columns[column], cell[group] or ""):
                yield cell.span(group)
            column = column + 1 if cell[3] == "," else 0

    def _in_heredocs(self) -> Iterator[Span]:
        for heredoc in _re(_HEREDOC).finditer(self.text):
            head, (start, end) = heredoc["head"], heredoc.span("body")
            if "chpasswd" in head:
                for line in _re(r"(?m)^[\w.-]++:(.++)").finditer(self.text, start, end):
                    yield from self._around_commands(*line.span(1))
            elif re.search(r"\b(?:cat|tee)\b[^|]*+$|\bkubectl ", head) and not _re(_SCRIPT).search(head):
                yield from ((start + a, start + b) for a, b in _Text(heredoc["body"], data=True).secrets())


def _recognised(text: str, data: bool) -> tuple[Span, ...]:
    return *_shapes(text), *(_Text(text, data).secrets() if _SEPARATOR.search(text) else ())


# One call shows the same text several times: as an argument, as a step and as its words.
_recognised_lately = functools.lru_cache(maxsize=256)(_recognised)
_names_lately = functools.lru_cache(maxsize=256)(_holds_a_name)


# A call's own secrets, where they recur

_SHORTEST_KNOWN, _MOST_KNOWN = 6, 300
_ACTS = (
    rf"{_COMMAND}|^[-/~.*]|{_SUBSTITUTION}|(?i:prod|delet|destr|remov|purge|uninst|termina|format|force|reset|prune"
    r"|flush|revoke|wipe|erase|^(?:sqlite|python|route|base|ext|mke|e2fs|s3)\d*+(?:cmd|fs|ck|api)?$)"
)
_LIKE_A_NAME = r"\d++|[A-Za-z\s_./:@-]++|(?:[A-Za-z]*+\d*+[\s_./:@-])++[A-Za-z]*+\d*+"


def _spellings(secret: str) -> set[str]:
    """How programs write a value when they quote it."""
    forms = {secret, unquote(secret), unquote_plus(secret), html.unescape(secret), secret.replace("''", "'")}
    unquoted = _re(_SHELL_QUOTE).sub("'", secret)
    forms |= {unquoted, _unescaped(unquoted), _unescaped(_unescaped(unquoted)), _unescaped(unquoted).replace("''", "'")}
    forms |= {form.replace("'", escaped) for form in forms for escaped in ("'\"'\"'", "'\\''", "''")}
    for _ in range(2):  # An error often quotes another.
        forms |= {
            escaped
            for form in forms
            for escaped in (
                repr(form)[1:-1],
                repr(form + "'\"")[1:-4],
                repr(form.encode(errors="replace"))[2:-1],
                json.dumps(form)[1:-1],
                json.dumps(form, ensure_ascii=False)[1:-1],
            )
        }
    forms |= {quote(secret), quote(secret, safe=""), quote_plus(secret), html.escape(secret)}
    return {form for form in forms if len(form.strip()) > 2}


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)

    return re.sub(r"\\(u(?![dD][89a-fA-F])[\da-fA-F]{4}|x[\da-fA-F]{2}|.)", character, text)


def _recurrences(text: str, secrets: Iterable[str]) -> Iterator[Span]:
    for secret in secrets:
        start = text.find(secret)
        while start >= 0:
            end = start + len(secret)
            # A PIN of 1234 is not in order 912345.
            inside = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            if len(secret) >= _SHORTEST_KNOWN or not inside:
                yield start, end
            start = text.find(secret, end)


def _cut_short(text: str, secrets: Iterable[str]) -> Iterator[Span]:
    """The ends of a secret that are left on either side of an ellipsis, as in pydantic's `'abc...xyz'`."""
    for cut in itertools.islice(re.finditer(r"\.\.\.|\u2026", text), 50):
        for secret in secrets:
            sizes = range(min(len(secret), 200), 1, -1)
            if head := next((size for size in sizes if text.endswith(secret[:size], 0, cut.start())), 0):
                yield cut.start() - head, cut.start()
            if tail := next((size for size in sizes if text.startswith(secret[-size:], cut.end())), 0):
                yield cut.end(), cut.end() + tail


def _replaced(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], -1
    for start, end in sorted(spans):
        if start > done:
            pieces += [text[max(done, 0) : start], REDACTED]
        done = max(done, end)
    return "".join(pieces) + text[max(done, 0) :]


def _as_one_word(word: str, before: str) -> str:
    """A word of the same length that stays whole in a line, as its quotes kept it."""
    if re.search(r"\$\(.*\)|`.*`", word[:_LONGEST]) or _re(_REFERENCE).fullmatch(word):
        return re.sub(r"[;&|'\"]", "\1", word)
    head = re.match(r"(?:[\w.@-]*+(?:=|: ?)){0,2}", word)
    assert head
    tail = word[head.end() :]
    if head[0] and not head[0].startswith("-") and (re.fullmatch(r"-\w*c", before) or _re(_COMMAND).search(tail)):
        return "\1" * len(word)  # A command in its own right.
    field = re.search(r"[&;,\s][\w.-]++=(?!=|$)", tail) if head[0] else None
    cut = field.start() if field else len(tail)
    return head[0] + re.sub(r"[^\w%-]", "\1", tail[:cut]) + ";" * (len(tail) - cut)


class Redactor:
    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = tuple(re.compile(pattern) for pattern in patterns)
        self._known: frozenset[str] = frozenset()  # Every spelling of the call's own secrets.
        self._inert: frozenset[str] = frozenset()  # Those that may be replaced even in what is judged.
        self._inert_names: frozenset[str] = frozenset()  # The same, but never as a program, a flag or part of a word.
        self._found: list[str] | None = None

    def knowing(self, name: str, value: str) -> "Redactor":
        """A redactor that also knows a variable's value if it is secret, since it may turn up under no name."""
        return self._knowing([value], "") if _is_secret(name, value) and value not in self._known else self

    def knowing_call(self, call: Call, others: Iterable[str] = ()) -> "Redactor":
        """A redactor that also replaces the call's own secrets where they recur, or this one if it has none.

        `brief` replaces them all. The other methods leave one that could be a command or a target, such as `rm`.
        """
        finder = self._copy()
        found = finder._found = list(others)
        shown = finder.value(call.args, "args")
        finder.value(call.context, "context")
        return self._knowing(found, json.dumps([call.tool, call.cwd, shown], ensure_ascii=False)) if found else self

    def context(self, context: dict[str, Any]) -> Any:
        """Nothing in it is run, so the call's secrets go from its values even where they look like a word."""

        def cleared(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: cleared(member) for key, member in value.items()}
            if isinstance(value, list):
                return list(map(cleared, value))
            spans = list(_recurrences(str(value), self._known)) if type(value) in (str, int) else []
            return _replaced(str(value), spans) if spans else value

        return cleared(self.value(context)) if self._known else self.value(context)

    def _copy(self) -> "Redactor":
        vars(twin := object.__new__(type(self))).update(vars(self))  # `copy.copy` takes five times as long.
        return twin

    def _knowing(self, secrets: Iterable[str], shown: str) -> "Redactor":
        wiser = self._copy()
        for secret in dict.fromkeys(secrets):
            if len(wiser._known) >= _MOST_KNOWN:
                break
            forms = _spellings(secret) if len(secret) < 5000 else {secret}
            wiser._known |= forms
            long = {form for form in forms if len(form) >= _SHORTEST_KNOWN}
            like_a_name = _re(_LIKE_A_NAME).fullmatch(secret)
            if _looks_random(secret) or not (like_a_name or _re(_ACTS).search(secret[:_LONGEST])):
                wiser._inert |= long
            # A word that the call also uses in the open is what it acts on, as with the user `postgres`.
            elif like_a_name and secret not in shown and not _re(_ACTS).search(secret[:_LONGEST]):
                wiser._inert_names |= long
        return wiser

    def holds_secret(self, text: str) -> bool:
        """Whether the text has a credential that is known by its shape alone."""
        return any(_shapes(text)) or any(pattern.search(text) for pattern in self._patterns)

    def quotes_secret(self, prose: str) -> bool:
        """Whether a message gives one away. An example, such as `password=changeme`, does not."""
        for start, end in _Text(prose, data=True).secrets():
            value = prose[start : min(end, start + 200)].partition(" ")[0]
            in_url = re.match(r"@(?!localhost|127\.)[\w-]++\.", prose[end : end + 70])
            if (in_url or re.search(r"(?=.{8}).*[A-Za-z]\d", value)) and not _re(_EXAMPLE).fullmatch(value):
                return True
        return self.holds_secret(prose)

    def text(self, text: str) -> str:
        return self._text(text, data=False)

    def brief(self, text: str | None, length: int = 1000) -> str | None:
        """Any text from outside, made fit to store."""
        if text is None:
            return None
        text = clean(str(text)[: length + 10_000])
        spans = [*self._spans(text, True), *_recurrences(text, self._known), *_cut_short(text, self._known)]
        return _replaced(text, spans)[:length]

    def _text(self, text: str, data: bool, name: str = "") -> str:
        spans = self._spans(text, data, name)
        return _replaced(text, spans) if spans else text

    def _spans(self, text: str, data: bool, name: str = "", *, noting: bool = True) -> list[Span]:
        spans: list[Span] = []
        for pattern in self._patterns:
            spans += (match.span() for match in pattern.finditer(text) if match[0])
        if len(text) > 4:
            spans += (_recognised_lately if len(text) < _LONGEST else _recognised)(text, data)
            spans += _numbers(text, name) if _DIGITS.search(text) else ()
        if spans and noting:
            self._note(text, spans)
        if self._known:
            spans += _recurrences(text, self._inert)
            lead = " " + text if name else "-" + text
            spans += (s for s in _recurrences(text, self._inert_names) if not re.match(r"[\w-]", lead[s[0]]))
        return spans

    def _note(self, text: str, spans: list[Span]) -> None:
        if self._found is not None:
            self._found += (text[start:end] for start, end in spans if text[start:end] != REDACTED)

    def words(self, words: Iterable[str]) -> list[str]:
        """Redact a command line that is already split, where a flag names the word after it."""
        words = list(words)
        plain = " ".join(words)
        named = (_names_lately if len(plain) < _LONGEST else _holds_a_name)(plain, plain.lower())
        if not (self._patterns or named or self._spans(plain, False, noting=False)):
            return words
        line = " ".join(map(_as_one_word, words, ["", *words]))
        in_line, offset = sorted(_Text(line, data=False).secrets(), reverse=True), 0
        redacted: list[str] = []
        for word in words:
            spans = []
            while in_line and in_line[-1][0] < offset + len(word):
                start, end = in_line.pop()
                spans += [(max(start - offset, 0), min(end - offset, len(word)))] if end > offset else []
            self._note(word, spans)
            redacted.append(_replaced(word, spans + self._spans(word, False, redacted[-1] if redacted else "")))
            offset += len(word) + 1
        return redacted

    def value(self, value: Any, name: str = "") -> Any:
        """Return a copy of a JSON value with its secrets replaced."""
        if isinstance(value, dict):
            return self._mapping(value, name) if value else {}
        if isinstance(value, list):
            if len(value) > _FEW and self._is_open_bulk(value, name):
                return list(value)
            if value and all(isinstance(member, str) for member in value) and not _kind(name[-100:]):
                return self._strings(value, name)
            return [self._pair(member) if _is_pair(member, name) else self.value(member, name) for member in value]
        if isinstance(value, bool) or not isinstance(value, str | int):
            return value
        text = str(value)
        # No shell expands an argument, so `$ecret` is a password. `$password` is how a reader shows a variable.
        literal = text[1:] if _LIKE_A_VARIABLE.fullmatch(text) and not _kind(text[1:]) else text
        if _is_secret(name, literal) and (isinstance(value, str) or len(text) > 2):
            spans = list(_Text(text, data=True)._around_commands(0, len(text), inert=True))
            self._note(text, spans)
            if self._found is not None and (scheme := re.fullmatch(r"(?i)(?:bearer|basic|token) (.++)", text)):
                self._found.append(scheme[1])
            return _replaced(text, spans + self._spans(text, False))
        redacted = self._text(text, _holds_data(name), name)
        return value if redacted == text else redacted

    def _is_open_bulk(self, members: list[Any], name: str) -> bool:
        """Whether one look shows that a vector or a list of ids holds no secret."""
        if self._patterns or self._known or _kind(name[-100:]):
            return False
        types, ids = set(map(type, members)), _re(rf"{_ID_NAME}$").search(name) and "paid" not in name
        if types <= {int, float}:
            return bool(ids) or max(map(abs, members)) < 10**13  # Shorter than a card's number.
        if types != {str} or not ids or not _re(r"[\w.-]*+", re.ASCII).fullmatch("".join(members)):
            return False
        return not any(_shapes(" ".join(members)))

    def _strings(self, strings: list[str], name: str) -> list[Any]:
        if _holds_data(name):  # Such as the lines of a file, or a container's variables.
            return self._pair(strings) if _is_pair(strings, name) else [self.value(member, name) for member in strings]
        if _re(rf"{_ID_NAME}$").search(name):
            return [self.value(member, name) for member in strings]
        return self.words(strings)

    def _pair(self, pair: list[Any]) -> list[Any]:
        return [pair[0], self.value(pair[1], pair[0])]

    def _mapping(self, mapping: dict[str, Any], name: str) -> dict[str, Any]:
        # All that lies under `password` is secret, but a `secret` object also has a name and labels.
        sealed = name if _kind(name[-100:]) == "secret" and name_words(name)[-1] != "secret" else ""
        # Most APIs take variables as {"name": "DB_PASSWORD", "value": ...}, and a browser's tools fill a field so.
        label = "" if _LABELS.isdisjoint(mapping) else _secret_label(mapping)
        columns, path = mapping.get("columns"), str(mapping.get("path") or mapping.get("file_path") or "")
        labelled = _LABELLED if "name" in mapping else _LABELLED | {"text"}
        redacted: dict[str, Any] = {}
        for key, member in mapping.items():
            if isinstance(columns, list) and key in ("values", "rows", "data") and isinstance(member, list):
                member = self._rows(member, [str(column) for column in columns])
            elif mapping.get("kind") == "Secret" and key in ("data", "stringData"):
                member = self.value(member, "password")
            elif path and _holds_data(key) and _re(_SCRIPT).search(path) and not sealed:
                member = self.value(member, "script")
            else:
                member = self.value(member, sealed or (label if key.lower() in labelled else "") or key)
            key = self.text(key)
            while key in redacted:  # Two keys that are both secrets are still two.
                key += "'"
            redacted[key] = member
        return redacted

    def _rows(self, rows: list[Any], columns: list[str]) -> list[Any]:
        names = itertools.chain(columns, itertools.repeat(""))
        return [
            self._rows(cell, columns)
            if isinstance(cell, list)
            else self.value(cell, "" if isinstance(cell, dict) else name)
            for cell, name in zip(rows, names, strict=False)
        ]


_FEW = 50
_LIKE_A_VARIABLE = re.compile(r"\$[A-Z]?[a-z]{5,}")
_SEPARATOR = re.compile(r"[\s=:/,<]")
_LABELS = frozenset("name key Name Key ParameterKey field label selector element header".split())
_LABELLED = frozenset("value parametervalue".split())


def _secret_label(mapping: dict[str, Any]) -> str:
    labels = (mapping[key][-100:] for key in mapping.keys() & _LABELS if isinstance(mapping[key], str))
    return min(filter(_kind, (re.sub(r"(?i)\W*+(?:field|input|\w*box)?\W*+$", "", x) for x in labels)), default="")


def _holds_data(name: str) -> bool:
    return not _DATA_WORDS.isdisjoint(name_words(name)[-1:])


def _is_pair(value: Any, name: str) -> bool:
    """Whether it is a name and its value, as in a list of headers. `["passwd", "root"]` is a command."""
    return (
        isinstance(value, list)
        and len(value) == 2
        and isinstance(value[0], str)
        and (value[0] != "passwd" or _holds_data(name))
        and bool(re.fullmatch(r"[\w.-]{2,80}", value[0]) and _kind(value[0]))
    )
