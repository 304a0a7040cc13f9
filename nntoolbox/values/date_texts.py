"""Dates and durations to and from text. Formats have datetime's letters, as in 'yyyy-MM-dd HH:mm:ss'."""

import re
import time
from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.runtime.advice import advise
from nntoolbox.values.formats import format_number
from nntoolbox.values.gregorian import MICROSECONDS, MOMENT, NOT_A_TIME, SECOND, counted, moments, part, spans
from nntoolbox.values.model import AnyArray

MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
          "November", "December")  # fmt: skip
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
UNIT_NAMES = {"y": ("yr", "yrs"), "d": ("day", "days"), "h": ("hr", "hr"), "m": ("min", "min"), "s": ("sec", "sec")}
_PARTS = {"y": "year", "u": "year", "Q": "quarter", "M": "month", "d": "day", "D": "dayofyear", "e": "dayofweek"}
_PARTS |= {"E": "dayofweek", "H": "hour", "h": "hour", "a": "hour", "m": "minute", "s": "second", "S": "second"}
_ZONE_LETTERS = "ZXx"
_MONTH_NUMBERS = {name[:length].lower(): at for at, name in enumerate(MONTHS, 1) for length in (3, None)} | {"sept": 9}
_NO_DATE = ("", "NaT", "NaN")
_MONTH_FIRST = ("MM/dd/uuuu", "MM-dd-uuuu")
_USUAL_DAYS = ("uuuu-MM-dd", "uuuu/MM/dd", "dd-MMM-uuuu", *_MONTH_FIRST, "dd.MM.uuuu", "uuuu.MM.dd", "uuuu年MM月dd日",
               "MMMM d, uuuu", "MMM.dd,uuuu", "d MMMM uuuu", "dd/MMM/uuuu", "uuuu-MMM-dd")  # fmt: skip
# A time of day, which may be left out, since spreadsheets write none at midnight.
_ANY_TIME = r"(?:(?:,? +|T)(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d+))?)? *([AP]M)?)?"
_ANY_TIME_FIELDS = ("H", "m", "s", "S", "a")
_DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_MOST_DIGITS = 15  # That a double holds.
_TIMER = re.compile(r"(-)?(?:(\d+):)??(?:(\d+):)?(\d+):(\d+(?:\.\d*)?)")


def today() -> date:
    return date.fromtimestamp(time.time())


@lru_cache(maxsize=256)
def fields_of(form: str) -> tuple[tuple[str, str], ...]:
    """A format as pairs of a field, such as 'yyyy', and a literal text. One of each pair is empty."""
    pieces = []
    for match in re.finditer(r"(([A-Za-z])\2*)|'([^']*)'|([^A-Za-z'])|'", form):
        if match[0] == "'" or (match[2] and match[2] not in (*_PARTS, *_ZONE_LETTERS)):
            raise UnsupportedError(
                f"the date format {form!r} cannot have {match[0]!r}. Write it as in 'yyyy-MM-dd HH:mm:ss.SSS', "
                "with other letters between single quotes"
            )
        pieces.append((match[1], "") if match[1] else ("", match[3] or match[4] or "'"))
    return tuple(pieces)


def _field_text(field: str, number: int) -> str:
    letter, width = field[0], len(field)
    if letter == "E" or (letter in "Me" and width > 2):
        return (MONTHS if letter == "M" else WEEKDAYS)[number - 1][: {4: None, 5: 1}.get(width, 3)]
    if letter == "a":
        return "AM" if number < 12 else "PM"
    if letter == "S":
        return f"{number:06d}".ljust(width, "0")[:width]
    if letter == "Q" and width > 2:
        return f"Q{number}"
    if letter in _ZONE_LETTERS:
        hours, minutes = divmod(abs(number), 60)
        text = f"{'-' if number < 0 else '+'}{hours:02d}{':' if field in ('XXX', 'xxx', 'ZZZZZ') else ''}{minutes:02d}"
        return "Z" if letter == "X" and not number else text
    number = (number - 1) % 12 + 1 if letter == "h" else number % 100 if field in ("yy", "uu") else number
    return f"{number:0{width}d}"


def formatted_dates(dates: AnyArray, form: str, offsets: AnyArray | None = None) -> AnyArray:
    """Each date as text, in an object array, with None for NaT. `offsets` are those of its time zone."""
    is_known = ~np.isnat(dates)
    known = dates[is_known]
    columns = [[""] * len(known)]
    for field, literal in fields_of(form):
        if not field or (field[0] in _ZONE_LETTERS and offsets is None):
            columns.append([literal or "*"] * len(known))
            continue
        if offsets is not None and field[0] in _ZONE_LETTERS:
            numbers = counted(offsets[is_known], MICROSECONDS["m"])
        else:
            numbers = known.astype(np.int64) % SECOND if field[0] == "S" else part(known, _PARTS[field[0]])
        if len(known) == 1:  # Loops write one date at a time.
            columns.append([_field_text(field, int(numbers[0]))])
            continue
        different, places = np.unique(numbers.astype(int), return_inverse=True)
        columns.append(np.array([_field_text(field, each) for each in different.tolist()], object)[places].tolist())
    texts = np.full(dates.shape, None, object)
    texts[is_known] = list(map("".join, zip(*columns)))
    return texts


def _field_pattern(field: str, is_crowded: bool) -> str:
    """`is_crowded` says that another field follows with nothing between, so that this one's width counts."""
    letter, width = field[0], len(field)
    if letter in "Ea" or (letter in "Me" and width > 2):
        return "([AP]M)" if letter == "a" else "([A-Z]{3,9})"
    if letter in _ZONE_LETTERS:
        return r"(Z|[+-]\d\d(?::?\d\d)?)"
    if letter == "Q":
        return "Q?([1-4])"
    if is_crowded and width > 1:
        return rf" ?(\d{{{width}}})"
    longest = {"y": 4, "u": 4, "D": 3, "S": 9}.get(letter, 2)
    return rf" ?(\d{{1,{longest}}})"


@lru_cache(maxsize=256)
def _pattern(form: str) -> tuple[str, list[str]]:
    pieces = fields_of(form)
    letters = [field[0] for field, _ in pieces if field]
    if len(set(letters)) < len(letters):
        raise InvalidValueError(
            "the format has a field twice. Months and minutes are MM and mm for datetime, but mm and MM for datenum"
        )
    following = [field for field, _ in pieces[1:]] + [""]
    patterns = [
        _field_pattern(field, bool(after)) if field else re.escape(literal).replace(r"\ ", " +")
        for (field, literal), after in zip(pieces, following)
    ]
    return "".join(patterns), [field for field, _ in pieces if field]


def _field_number(field: str, text: str, pivot: int) -> float:
    letter = field[0]
    if letter == "a":
        return {"AM": 0, "PM": 12}.get(text.upper(), np.nan)
    if letter in _ZONE_LETTERS:
        digits = text[1:].replace(":", "").ljust(4, "0")
        return (int(digits[:2]) * 60 + int(digits[2:])) * (-1 if text.startswith("-") else 1)
    if letter == "M" and len(field) > 2:
        return _MONTH_NUMBERS.get(text.lower(), np.nan)
    if not text.isdigit():
        return 0
    if letter in "yu" and len(field) <= 2 and len(text) <= 2:
        return pivot + (int(text) - pivot) % 100
    return float("." + text) if letter == "S" else int(text)


def _assembled(found: dict[str, AnyArray], start: date) -> AnyArray:
    """The dates that the fields give, with NaT where one is out of its range."""
    if not found.keys() & set("yuQMdD"):
        found |= {"M": np.array(start.month), "d": np.array(start.day)}
    year, month = found.get("y", found.get("u", start.year)), found.get("M", 3 * found.get("Q", 1) - 2)
    day, hour = found.get("d", found.get("D", 1)), found.get("H", found.get("h", 0))
    minute, second = found.get("m", 0), found.get("s", 0)
    is_valid = (month >= 1) & (month <= 12) & (day >= 1) & (minute < 60) & (second < 60)
    is_valid = is_valid & (hour * 3600 + minute * 60 + second <= 86400)
    is_valid = is_valid & (moments(year, month, day) < moments(year, month + (12 if "D" in found else 1), 1))
    if "a" in found:
        hour = np.where(np.isnan(found["a"]), hour, hour % 12 + found["a"])
    ahead = sum(found.get(letter, 0) for letter in _ZONE_LETTERS)
    return np.where(is_valid, moments(year, month, day, hour, minute - ahead, second + found.get("S", 0)), NOT_A_TIME)


def _digit_values(codes: AnyArray, starts: AnyArray, lengths: AnyArray) -> AnyArray:
    """The numbers that runs of digits spell. A run of none is 0."""
    numbers = np.zeros(len(starts))
    for place in range(lengths.max()):
        numbers = np.where(place < lengths, 10 * numbers + codes.take(starts + place, mode="clip") - ord("0"), numbers)
    return numbers


def _matched(texts: Sequence[str], pattern: str, fields: Sequence[str], pivot: int | None, start: date) -> AnyArray:
    """Texts that differ only in their digits have one layout, which is matched once. NumPy then reads the digits."""
    lines = "\n".join(texts)
    if lines.count("\n") >= len(texts):
        lines = "\n".join(text.replace("\n", " ") for text in texts)
    digits_matter = any(each[0] in _ZONE_LETTERS for each in fields) or re.search(r"\d", re.sub(r"{.*?}", "", pattern))
    data = lines.encode(errors="replace")
    layouts = (data if digits_matter else data.translate(_DIGITS_AS_ONES)).split(b"\n")
    numbered = {layout: at for at, layout in enumerate(dict.fromkeys(layouts))}
    kinds = np.fromiter(map(numbered.__getitem__, layouts), np.intp, len(layouts))
    match = re.compile(rf"[ \t]*(?=\S){pattern}[ \t\r]*".encode(), re.IGNORECASE).fullmatch
    matches = list(map(match, numbered))
    codes = np.frombuffer(data + b"\n", np.uint8)
    line_starts = np.append(0, np.flatnonzero(codes[:-1] == ord("\n")) + 1)
    found, pivot = {}, pivot or start.year - 50
    for group, field in enumerate(fields, 1):
        if _is_spelled(field):
            words = [(each and each[group]) or b"" for each in matches]
            found[field[0]] = np.array([_field_number(field, word.decode(), pivot) for word in words], float)[kinds]
            continue
        first, last = np.array([each.span(group) if each else (0, 0) for each in matches]).T
        lengths = np.minimum(last - first, _MOST_DIGITS)[kinds]
        numbers = _digit_values(codes, line_starts + first[kinds], lengths)
        if field[0] in "yu" and len(field) <= 2:
            numbers = np.where(lengths <= 2, pivot + (numbers - pivot) % 100, numbers)
        found[field[0]] = numbers / 10.0**lengths if field[0] == "S" else numbers
    return np.where(np.array(list(map(bool, matches)))[kinds], _assembled(found, start), NOT_A_TIME)


def _is_spelled(field: str) -> bool:
    return field[0] in ("E", "a", *_ZONE_LETTERS) or (field[0] in "Me" and len(field) > 2)


def one_date(text: str, form: str = "") -> datetime | None:
    """What `parsed_dates` or `guessed_dates` give for one ordinary text, but quickly. None leaves it to them."""
    if form:
        pattern, fields = _pattern(form)
        match = re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII)
    elif (form := _usual_form(text)) and form not in _MONTH_FIRST:
        fields, match = [*_pattern(form)[1], *_ANY_TIME_FIELDS], _usual_pattern(form).fullmatch(text)
    else:
        return None
    if not match:
        return None
    found = {field[0]: _field_number(field, each, 0) for field, each in zip(fields, match.groups()) if each}
    if "uuuu" not in fields or not set("Md") <= found.keys() <= set("uMdHms"):
        return None
    try:
        return datetime(*[int(found.get(letter, 0)) for letter in "uMdHms"])  # type: ignore[arg-type]
    except ValueError:
        return None


def text_of_one(moment: datetime, form: str) -> str | None:
    """What `formatted_dates` gives for one date, but quickly. None leaves it to that."""
    pieces = fields_of(form)
    if not all(hasattr(moment, _PARTS.get(field[0], "")) and field[0] != "S" for field, _ in pieces if field):
        return None
    return "".join([literal or _field_text(field, getattr(moment, _PARTS[field[0]])) for field, literal in pieces])


def parsed_dates(texts: Sequence[str], form: str, pivot: int | None = None, start: date | None = None) -> AnyArray:
    """The texts as dates, with NaT for those that do not fit. A text with its own offset gives UTC.

    A year of two digits falls in the century from `pivot`. A format without a year or a date takes that of `start`.
    """
    return _matched(texts, *_pattern(form), pivot, start or today()) if len(texts) else np.empty(0, MOMENT)


def unread(texts: Sequence[str], dates: AnyArray) -> list[str]:
    """The texts that gave NaT although they are not blank."""
    return [texts[at] for at in np.flatnonzero(np.isnat(dates)).tolist() if texts[at].strip() not in _NO_DATE]


def _usual_dates(texts: Sequence[str], day_form: str) -> AnyArray:
    pattern, fields = _pattern(day_form)
    pattern = pattern.replace(r"\d{1,4}", r"\d{4}")  # Without its century, a year could be a day.
    return _matched(texts, pattern + _ANY_TIME, [*fields, *_ANY_TIME_FIELDS], None, today())


@lru_cache(maxsize=16)
def _usual_pattern(day_form: str) -> re.Pattern[str]:
    return re.compile(_pattern(day_form)[0].replace(r"\d{1,4}", r"\d{4}") + _ANY_TIME, re.IGNORECASE | re.ASCII)


def _usual_form(text: str) -> str:
    return next((each for each in _USUAL_DAYS if _usual_pattern(each).fullmatch(text)), "")


def guessed_dates(texts: Sequence[str], *, allow_unread: bool = False) -> AnyArray | None:
    """The texts as dates in the usual format that the first of them has, or None if they are not dates.

    Where day and month could be either way round, the month comes first, with a warning, as in MATLAB.
    """
    first = next((text.strip() for text in texts if text.strip() not in _NO_DATE), "")
    if not (form := _usual_form(first)):
        return None
    dates = _usual_dates(texts, form)
    if form in _MONTH_FIRST:
        other_form = f"dd{form[2]}MM{form[2]}uuuu"
        other = _usual_dates(texts, other_form)
        lost, lost_otherwise = np.isnat(dates).sum(), np.isnat(other).sum()
        if lost_otherwise < lost:
            dates = other
        elif lost_otherwise == lost and not np.array_equal(dates, other, equal_nan=True):
            advise(
                f"dates such as {first!r} were read as {form!r}, but could also be {other_form!r}; "
                "give their format to be sure"
            )
    return None if np.isnat(dates).all() or (unread(texts, dates) and not allow_unread) else dates


def duration_format(form: str) -> str:
    if not re.fullmatch(r"[ydhms]|hh:mm|((dd:)?hh:)?mm:ss(\.S{1,9})?", form):
        raise InvalidValueError(
            f"a duration's format is 'y', 'd', 'h', 'm', 's', 'hh:mm' or one such as 'dd:hh:mm:ss.SSS', not {form!r}"
        )
    return str(form)


def _timer_text(length: int, form: str) -> str:
    units, _, decimals = form.partition(".")
    rest, counts = abs(length), []
    for unit in units.split(":"):
        count, rest = divmod(rest, MICROSECONDS[unit[0]])
        if count or unit != "dd":
            counts.append(f"{count:02d}")
    fraction = "." + _field_text(decimals, rest) if decimals else ""
    return ("-" if length < 0 else "") + ":".join(counts) + fraction


def formatted_durations(lengths: AnyArray, form: str) -> AnyArray:
    """Each duration as text, in an object array, with None for NaN."""
    is_known = ~np.isnat(lengths)
    texts = np.full(lengths.shape, None, object)
    if form in UNIT_NAMES:
        counts = counted(lengths[is_known], MICROSECONDS[form]).tolist()
        texts[is_known] = [f"{format_number(each, '.5g')} {UNIT_NAMES[form][abs(each) != 1]}" for each in counts]
    else:
        texts[is_known] = [_timer_text(each, form) for each in lengths[is_known].astype(np.int64).tolist()]
    return texts


def parsed_durations(texts: Sequence[str], form: str = "") -> AnyArray:
    """Texts such as '01:30:00' as spans, with NaT for others. Two numbers need a format, 'hh:mm' or 'mm:ss'."""
    seconds = np.full(len(texts), np.nan)
    for at, text in enumerate(texts):
        if (found := _TIMER.fullmatch(text.strip())) and (
            text.count(":") == form.count(":") if form else text.count(":") > 1
        ):
            days, hours, minutes, rest = (float(each or 0) for each in found.groups()[1:])
            seconds[at] = (((days * 24 + hours) * 60 + minutes) * 60 + rest) * (-1 if found[1] else 1)
    return spans(seconds, MICROSECONDS["m"] if form == "hh:mm" else SECOND)
