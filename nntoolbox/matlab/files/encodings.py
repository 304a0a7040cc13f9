"""Bytes to text, for scripts and data files alike."""

import codecs
import locale
import re

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.state import current_runtime

_CODE_PAGES = ["utf_8", "utf_16", "gb18030", "cp1252", "cp1251"]
_FAMILIAR_NAMES = {"utf-8": "UTF-8", "gb18030": "GBK", "gbk": "GBK", "cp1252": "windows-1252", "cp1251": "windows-1251"}
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_REMEMBERED = 1_000_000  # Characters of a guessed text, in which a missing file's name is looked for.
_IN_THE_CALL = "give 'Encoding' to readtable, readcell or fileread, or the fourth argument of fopen"


class Guesses(dict[str, str]):
    """The texts whose encodings this run has guessed, each under a sentence that says so."""


def guess_behind(file_name: str) -> str:
    """For a missing file's message: the guess, if any, that gave its name those letters."""
    parts, guesses = _BEYOND_ASCII.findall(file_name), current_runtime().part(Guesses)
    return next((f" {sentence}" for sentence, text in guesses.items() if any(part in text for part in parts)), "")


def _familiar(encoding: str) -> str:
    return _FAMILIAR_NAMES.get(codecs.lookup(encoding).name, encoding)


def _first_foreign_word(text: str) -> str:
    found = _BEYOND_ASCII.search(text)
    return found[0][:10] if found else ""


def likeliest_encoding(
    data: bytes, name: str = "the file", way_out: str = _IN_THE_CALL, *, advises: bool = True
) -> str | None:
    """Which of the usual encodings the file `name` is in, or None if it is not text.

    Where another reads as well, that is said, with `way_out`: how to name an encoding.
    """
    if data.isascii() and b"\0" not in data:
        return "utf_8"
    from charset_normalizer import from_bytes

    own = locale.getencoding()
    # Code and tables look like a mess beside prose, so no amount of mess rules an encoding out.
    matches = list(from_bytes(data, cp_isolation=[*_CODE_PAGES, own], threshold=10, preemptive_behaviour=False))
    if not matches:
        return None
    best = [each for each in matches if each.chaos <= matches[0].chaos and each.coherence >= matches[0].coherence]
    # Other text is hardly ever valid UTF-8 by chance. Among equals, MATLAB would take the computer's own.
    preferred = [each for each in matches if each.encoding == "utf_8"]
    preferred += [each for each in best if _familiar(own) in map(_familiar, each.could_be_from_charset)]
    taken = (preferred or best)[0]
    encoding = next((each for each in taken.could_be_from_charset if _familiar(each) == _familiar(own)), taken.encoding)
    sentence = f"{name} was read as {_familiar(encoding)}, which is a guess; to name another encoding, {way_out}."
    current_runtime().part(Guesses)[sentence] = str(taken)[:_REMEMBERED]
    rivals = [each for each in best if each is not taken]
    if rivals and advises:
        ours, theirs = (_first_foreign_word(str(each)) for each in (taken, rivals[0]))
        advise(f"{sentence} Its {ours!r} could also be {theirs!r}, in {_familiar(rivals[0].encoding)}.")
    return encoding


def decode(
    data: bytes,
    encoding: str | None = None,
    name: str = "the file",
    way_out: str = _IN_THE_CALL,
    *,
    advises: bool = True,
) -> str:
    """The text of a file, without its byte-order mark."""
    encoding = encoding or likeliest_encoding(data, name, way_out, advises=advises)
    if encoding is None:
        raise InvalidValueError(f"{name} is not text in a usual encoding; save it as UTF-8, or {way_out}")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, TypeError, ValueError) as error:
        raise InvalidValueError(f"{name} cannot be read as {encoding}: {error}") from None
