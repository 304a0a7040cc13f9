"""Bytes to text, for scripts and data files alike."""

from nntoolbox.errors import InvalidValueError

_CODE_PAGES = ["utf_8", "utf_16", "gb18030", "cp1252", "cp1251"]


def likeliest_encoding(data: bytes) -> str | None:
    """Which of the usual encodings `data` is in, or None if it is not text."""
    from charset_normalizer import from_bytes

    # Code and tables look like a mess beside prose, so no amount of mess rules an encoding out.
    matches = from_bytes(data, cp_isolation=_CODE_PAGES, threshold=10, preemptive_behaviour=False)
    # Other text is hardly ever valid UTF-8 by chance.
    return min((match.encoding for match in matches), key="utf_8".__ne__, default=None)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without its byte-order mark."""
    encoding = encoding or likeliest_encoding(data)
    if encoding is None:
        raise InvalidValueError("the file is not text in a usual encoding; save it as UTF-8, or name its encoding")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        raise InvalidValueError(f"the file cannot be read as {encoding}: {error}") from None
