"""Mongo and Redis commands."""

import re
import shlex

from .._types import DATA
from ._code import STRING, Unbalanced, split_script
from ._reading import Reading

_MONGO_CALL = re.compile(r"\.\s*(\w+)\s*\(")
_MONGO_COLLECTION = re.compile(r"""\bdb\.(?:getCollection\(\s*['"]([^'"]+)|(\w+)\.)""")
_MONGO_UNFILTERED = re.compile(r"\.(?:deleteMany|delete_many|remove|updateMany|update_many)\s*\(\s*(?:\{\s*\}|\))")
_MONGO_ERASES = {
    "drops_database": re.compile(r"""\bdropDatabase['"]?\s*[(:\]]"""),
    "drops_table": re.compile(
        r"""\.\s*drop\s*\(|\[\s*['"]drop['"]\s*\]|\{\s*['"]?drop['"]?\s*:|\bdropTarget['"]?\s*:\s*true"""
        r"|\.renameCollection\([^()]{0,200},\s*true"
    ),
    "empties_table": re.compile(
        r"""\bq['"]?\s*:\s*\{\s*\}\s*,\s*['"]?limit['"]?\s*:\s*0|\bdeleteMany['"]?\s*:\s*\{\s*['"]?filter['"]?\s*:\s*\{\s*\}"""
        r"""|\.(?:deleteMany|remove)\s*\(\s*\{\s*['"]?_id['"]?\s*:\s*\{\s*['"]?\$(?:exists['"]?\s*:\s*true|ne['"]?\s*:\s*null)\s*\}\s*\}"""
    ),
}
_MONGO_WRITE = re.compile(r"(?i)delete|remove|update|insert|drop|replace|create|rename|grant|revoke|bulk|findOneAnd")
_MONGO_READS = frozenset(
    "find findOne count countDocuments estimatedDocumentCount distinct aggregate explain sort limit skip pretty "
    "toArray stats getIndexes getCollection getCollectionNames getSiblingDB".split()
)
_REDIS_WRITE = re.compile(
    r"\w{0,2}(?:set|del|add|rem|push|pop|incr|decr|trim|expire|move)\w*|flush\w+|unlink|rename\w*|append|restore|swapdb"
)
_REDIS_ERASES = {
    "drops_database": re.compile(r"""(?i)^flush(?:all|db)\b|^eval\b.*['"]flush(?:all|db)['"]"""),
    "drops_table": re.compile(r"(?i)^(?:ft\.drop(?:index)?|graph\.delete)\b"),
}
_REDIS_READS = frozenset(
    "get mget exists ttl pttl type keys scan hget hmget hgetall hkeys hlen hscan lrange llen lindex smembers scard "
    "sismember zrange zrevrange zcard zscore xrange xlen xinfo info ping dbsize strlen".split()
)


def _without_prose(text: str) -> str:
    return " ".join(STRING.sub(lambda match: f"'{DATA}'" if " " in match[0] else match[0], text).split())


def read_mongo(reading: Reading, source: str) -> None:
    try:
        statements = list(split_script(source))
    except Unbalanced as error:
        reading.unreadable("mongo", source, str(error))
        return
    for statement in statements:
        reading.visit()
        text = " ".join(statement.split()) if re.search(r"eval|\$where|\$\{", statement) else _without_prose(statement)
        methods = _MONGO_CALL.findall(text)
        write = next((method for method in methods if _MONGO_WRITE.match(method)), None)
        facts = {"no_where"} if _MONGO_UNFILTERED.search(text) else set()
        facts |= {fact for fact, pattern in _MONGO_ERASES.items() if pattern.search(text)}
        if write or re.search(r"\$(?:out|merge)\b", text):
            facts.add("mutation")
        elif methods and _MONGO_READS.issuperset(methods):
            facts.add("read_only")
        tables = tuple(dict.fromkeys(named or dotted for named, dotted in _MONGO_COLLECTION.findall(text)))
        reading.add("mongo", text, program=write or next(iter(methods), ""), facts=facts, tables=tables)


def read_redis(reading: Reading, source: str) -> None:
    for line in source.splitlines():
        reading.visit()
        try:
            words = shlex.split(line)
        except ValueError:
            reading.unreadable("redis", line, "a quotation mark is never closed")
            continue
        if not words:
            continue
        program = words[0].lower()
        if program not in ("eval", "function", "script"):
            words = [DATA if " " in word else word for word in words]
        facts = ["read_only"] if program in _REDIS_READS else ["mutation"] if _REDIS_WRITE.fullmatch(program) else []
        text = " ".join(words)
        facts += [fact for fact, pattern in _REDIS_ERASES.items() if pattern.match(text)]
        reading.add("redis", text, program=program, words=words, facts=facts)
