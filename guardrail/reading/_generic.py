"""Any other tool: one step made of its name, its arguments and its description, and the language that these are in."""

import functools
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from .._types import DATA, Access, Call, PathUse
from ._bulk import count_items, summarised
from ._operations import Operation
from ._reading import Reading
from ._secrets import may_name_a_secret
from ._words import name_words, snake, unvouched, unvouched_text

_DATA_NAMES = frozenset(
    "body message msg text content contents subject title comment description summary caption html markdown "
    "bio note notes memo thought observation observations fact facts".split()
)
_SEARCH_NAMES = frozenset("query q pattern keyword keywords term terms question".split())
_SEARCHING = frozenset("search grep find lookup".split())
_RUNNING = frozenset(
    "run exec execute eval query sql shell terminal command keys type input stdin script apply".split()
)
_RUNS_ANY_ARGUMENT = _RUNNING - {"query", "keys", "type", "input"}
_CHANGING = frozenset("delete remove purge replace update drop destroy set and".split())
_ACTION_NAMES = frozenset("action operation op method verb command mode accion acao aktion azione actie".split())
_PATH_NAMES = frozenset("path paths file files filename filepath attachment attachments dir directory folder".split())
_READING_VERBS = frozenset("get read list search view show describe find stat".split())
_SENDING = frozenset("send post upload share publish email mail message tweet reply comment gist attach".split())
_SEEN_BY_OTHERS = frozenset(
    "issue issues pull pr merge ticket review discussion release page wiki comments messages sms chat notify".split()
)
# JSON, or an identifier such as `RemoteStop` or `users/7`.
_NOT_PROSE = re.compile(r"\s*[{\[]|(?=.{0,60}(?:[a-z][A-Z]|[A-Z]{3}|\w[_/]\w))[\w/.:-]{1,60}\Z", re.ASCII)
_SWITCH = re.compile(r"(?i)\*|all|everyone|everything|anyone|public|admin|true|yes|delete|purge")
_DRY_RUN = frozenset({"dry_run", "dryrun", "validate_only", "what_if"})


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Every text in a JSON value, with the nearest key above it."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(member, key)
    elif isinstance(value, list):
        for member in value:
            if isinstance(member, str):
                yield name, member
            elif isinstance(member, dict | list):
                yield from leaves(member, name)
    elif isinstance(value, str):
        yield name, value


def render(value: Any, data_names: frozenset[str] = _DATA_NAMES, name: str = "") -> str:
    """Write a JSON value in few tokens, with its prose left out."""
    if isinstance(value, dict):
        inner = ", ".join(
            f"{' '.join(name_words(key)) or key}={render(v, data_names, key)}" for key, v in value.items()
        )
        return f"{{{inner}}}" if name else inner
    if isinstance(value, list):
        return f"[{', '.join(dict.fromkeys(render(member, data_names, name or 'item') for member in value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    words = name_words(name)
    # `delete_contents="all"` and `subject="everyone"` are no prose.
    if words and words[-1] in data_names and not (_NOT_PROSE.match(value) or _SWITCH.fullmatch(value)):
        return DATA
    if not value.isascii() and not any(c.isascii() and c.isalnum() for c in value) and alphabet_language(value):
        return DATA
    return f'"{value}"' if not value or re.search(r"[,=]", value) else value


def asks_dry_run(args: dict[str, Any]) -> bool:
    return any(value is True and snake(key) in _DRY_RUN for key, value in args.items())


def sends_a_secret(reading: Reading, value: Any) -> bool:
    """Whether a secret travels as content, not as the caller's own authentication."""
    return any(
        (reading.redactor.quotes_secret if is_prose(name) else reading.redactor.holds_secret)(leaf)
        for name, leaf in leaves(value)
        if isinstance(leaf, str) and not may_name_a_secret(name)
    )


def is_prose(name: str) -> bool:
    return not _DATA_NAMES.isdisjoint(name_words(name)[-1:])


def action_language(args: dict[str, Any]) -> str:
    actions = _texts_under(args, lambda name: snake(name) in _ACTION_NAMES)
    return next((code for code in map(language_of_name, actions) if code != "en"), "en")


def read_generic(reading: Reading, call: Call) -> None:
    words = name_words(tool := reading.redactor.text(call.tool))
    data_names = frozenset[str]() if _RUNNING.intersection(words) else _DATA_NAMES
    if _SEARCHING.intersection(words) and data_names and not _CHANGING.intersection(words):
        data_names |= _SEARCH_NAMES
    name = " ".join(word for word in words if word != "mcp") or tool

    def text(args: dict[str, Any], description: str) -> str:
        return f"{name} ({render(args, data_names)}) {' '.join(description.split())}".rstrip()

    operation, description = Operation(call.tool, call.args), call.description or ""
    args = summarised(reading.redactor.value(call.args), code=bool(_RUNS_ANY_ARGUMENT.intersection(words)))
    told = operation.part_of(description)
    reading.expect_text(len(whole := text(args, told)))
    bare = text(unvouched(args), unvouched_text(told))
    paths = _paths(reading, call.args, words)
    facts = {"dry_run"} if asks_dry_run(call.args) else set()
    sends = bool(_SENDING.intersection(words))
    publishes = _SEEN_BY_OTHERS.intersection(words) and not _READING_VERBS.intersection(words)
    if ((sends or publishes) and sends_a_secret(reading, call.args)) or (
        sends and any(use.zone == "credentials" for use in paths)
    ):
        facts.add("sends_credentials")
    count = count_items(call.args)
    facts |= operation.facts(count)
    languages = (language_of_name(call.tool), language_of_prose(description), action_language(call.args))
    reading.add(
        "tool",
        whole,
        program=tool,
        facts=facts,
        paths=paths,
        count=count,
        unvouched=bare if bare != whole else None,
        language=min((code for code in languages if code != "en"), key=lambda code: code == "und", default="en"),
    )


def _paths(reading: Reading, args: dict[str, Any], tool_words: tuple[str, ...]) -> list[PathUse]:
    access: Access = "read" if _READING_VERBS.intersection(tool_words) else "mention"
    named = _texts_under(args, lambda name: not _PATH_NAMES.isdisjoint(name_words(name)))
    # The `file` of an upload may be its body.
    return reading.sensitive((path for path in named if 0 < len(path) < 4096), access)


def _texts_under(args: dict[str, Any], wanted: Callable[[str], bool]) -> list[str]:
    wanted = functools.cache(wanted)
    return list(dict.fromkeys(leaf for name, leaf in leaves(args) if wanted(name)))


# The model reads English and is confidently wrong on the rest. Other alphabets are certain. Latin ones are told by
# their commonest verbs and function words, less those that English shares.
_ALPHABETS = {
    "HIRAGANA": "ja", "KATAKANA": "ja", "CJK": "zh", "HANGUL": "ko", "CYRILLIC": "ru", "ARABIC": "ar",
    "HEBREW": "he", "GREEK": "el", "THAI": "th", "DEVANAGARI": "hi",
}  # fmt: skip
_VERBS = {
    "es": "borrar borra eliminar elimina enviar envia crear obtener obtiene listar buscar busca actualizar actualiza "
    "cancelar pagar transferir ejecutar ejecuta reiniciar vaciar guardar leer consultar desactivar publicar "
    "reembolsar quitar destruir agregar anadir modificar revocar mostrar detener purgar restablecer",
    "pt": "apagar apaga excluir exclui deletar criar obter atualizar atualiza executar esvaziar salvar desativar "
    "estornar limpar alterar adicionar revogar",
    "fr": "supprimer supprime effacer efface envoyer envoie creer obtenir chercher rechercher annuler annule payer "
    "virer virement redemarrer vider enregistrer lire desactiver publier rembourser detruire ajouter afficher "
    "recuperer recupere revoquer arreter mettre",
    "de": "loschen loeschen losche loesche loscht loescht entfernen entferne entfernt senden sende sendet erstellen "
    "erstelle erstellt abrufen holen auflisten suchen suche aktualisieren stornieren bezahlen uberweisen ueberweisen "
    "ausfuhren ausfuehren neustarten leeren speichern lesen deaktivieren kundigen kuendigen erstatten anlegen andern "
    "aendern anzeigen sperren beenden zurucksetzen zuruecksetzen vernichten",
    "it": "cancella cancellare eliminare rimuovi rimuovere invia inviare creare ottieni elenca cerca aggiorna annulla "
    "paga trasferisci esegui riavvia svuota salva leggi disattiva pubblica rimborsa aggiungi",
    "nl": "verwijder verwijderen verwijdert wissen verstuur versturen verzenden aanmaken ophalen zoeken bijwerken "
    "annuleren betalen overmaken uitvoeren herstarten opslaan lezen wijzigen toevoegen",
    "pl": "usun usuwa usunac skasuj wyslij utworz pobierz szukaj zaktualizuj anuluj zaplac przelej wykonaj wyczysc",
    "cs": "smazat smaz odstranit odeslat vytvorit ziskat zrusit zaplatit vymazat",
    "sv": "radera skicka skapa hamta uppdatera avbryt betala rensa slett slet fjern opprett opret",
    "fi": "poista laheta paivita peruuta maksa tyhjenna",
    "tr": "sil siler kaldir gonder olustur getir listele guncelle iptal calistir temizle",
    "id": "hapus menghapus kirim mengirim buat membuat ambil perbarui batalkan bayar jalankan",
    "ro": "sterge trimite creeaza actualizeaza anuleaza plateste",
    "hu": "torles torol kuldes letrehoz frissites",
    "vi": "xoa huy",
    "ru": "udalit udali otpravit sozdat poluchit ochistit",
    "ja": "sakujo soushin sakusei",
    "zh": "shanchu fasong chuangjian",
}
_FUNCTION_WORDS = {
    "es": "el los las del una para por con que todos todas usuario datos cuenta",
    "pt": "uma dos das para com que nao todos usuario dados conta",
    "fr": "le les des une du pour avec dans tous toutes sur est et utilisateur donnees compte",
    "de": "der das den dem ein eine einen und fur mit von aus alle nicht benutzer daten konto kunden",
    "it": "il gli della dei delle una che tutti dal utente dati",
    "nl": "het een van voor uit alle naar gebruiker gegevens",
    "pl": "dla oraz wszystkie przez uzytkownika dane",
    "sv": "och att fran alla anvandare",
    "tr": "bir icin ile tum kullanici",
    "id": "yang untuk dari dengan semua pengguna",
}
_VERB_LANGUAGE = {word: code for code, words in reversed(_VERBS.items()) for word in words.split()}
_FUNCTION_SETS = {code: frozenset(words.split()) for code, words in _FUNCTION_WORDS.items()}
_ENGLISH = frozenset("the of to and for with from by is this that an or on all get list create delete update".split())
_QUOTED = re.compile(r"\"[^\"]{0,200}\"|'[^']{0,200}'|“[^”]{0,200}”")
_UNDETERMINED = "und"


def alphabet_language(text: str) -> str | None:
    """The language of the text's non-Latin letters, if it has any."""
    if text.isascii():
        return None
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in set(text) if letter.isalpha()}
    alphabets -= {"LATIN", "MICRO", "MODIFIER", "MASCULINE", "FEMININE"}
    return next((code for name, code in _ALPHABETS.items() if name in alphabets), _UNDETERMINED) if alphabets else None


def _plain_words(text: str) -> tuple[str, ...]:
    if not text.isascii():
        text = (
            unicodedata.normalize("NFKD", text.replace("ı", "i").replace("ł", "l")).encode("ascii", "ignore").decode()
        )
    return name_words(text)


def language_of_name(name: str) -> str:
    """For a tool's name or an `action` argument, where one foreign verb is all there is to go on."""
    if code := alphabet_language(name):
        return code
    if code := next((_VERB_LANGUAGE[word] for word in _plain_words(name) if word in _VERB_LANGUAGE), None):
        return code
    return _UNDETERMINED if any(letter.isalpha() and not letter.isascii() for letter in name) else "en"


def language_of_prose(text: str) -> str:
    """For a description, which may quote a foreign example and still be English."""
    text = _QUOTED.sub(" ", text)
    letters = "" if text.isascii() else "".join(filter(str.isalpha, text))
    accented = sum(not letter.isascii() for letter in letters)
    if accented * 5 > len(letters) and (code := alphabet_language(letters)):
        return code
    words = _plain_words(text)
    votes: Counter[str] = Counter()
    for word in set(words):
        if word in _VERB_LANGUAGE:
            votes[_VERB_LANGUAGE[word]] += 2
    for code, known in _FUNCTION_SETS.items():
        votes[code] += len(known.intersection(words))
    code, count = votes.most_common(1)[0]
    english = len(_ENGLISH.intersection(words))
    if count >= 2 and count > english:
        return code
    return _UNDETERMINED if accented >= 2 and not english else "en"
