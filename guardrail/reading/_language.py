"""Name the language of the words that say what a call does.

The model reads English and is confidently wrong on the rest. Other alphabets are certain. Latin ones are told by
their commonest verbs and function words, less those that English shares.
"""

import re
import unicodedata
from collections import Counter

from ._names import name_words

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
