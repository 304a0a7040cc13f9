"""The calendar and its time zones, on arrays of datetime64."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.values.model import AnyArray

MOMENT, SPAN = np.dtype("M8[us]"), np.dtype("m8[us]")
NOT_A_TIME, EPOCH = np.datetime64("NaT", "us"), np.datetime64(0, "us")
SECOND = 10**6
DAY = 86400 * SECOND
MICROSECONDS = {"y": 31556952 * SECOND, "d": DAY, "h": 3600 * SECOND, "m": 60 * SECOND, "s": SECOND}
DATENUM_OF_1970 = 719529
_LONGEST = 2.0**62  # Microseconds. Half of what fits, so that the sum of two cannot overflow.
_QUARTER_HOUR = 900 * SECOND  # Clocks change only at multiples of this.


def spans(numbers: Any, unit: float) -> AnyArray:
    """So many times `unit` microseconds. NaN gives NaT."""
    numbers = np.asarray(numbers, float)
    if (np.abs(numbers) >= _LONGEST / unit).any():
        raise InvalidValueError("dates and durations must be finite, and within 146,000 years; use NaN or NaT for none")
    whole = np.trunc(numbers)  # Apart from the fraction, so that large counts stay exact.
    return np.asarray(whole.astype(SPAN) * int(unit) + np.rint((numbers - whole) * unit).astype(SPAN))


def counted(lengths: AnyArray, unit: float) -> AnyArray:
    """How many times `unit` microseconds each span is. NaT gives NaN."""
    return np.asarray(lengths / np.timedelta64(int(unit), "us"))


def month_starts(months: Any) -> AnyArray:
    """The first moment of each month, counted from January 1970."""
    months = np.asarray(months, float)
    spans(months, 31 * DAY)  # For its check of the range.
    return np.asarray(months.astype("M8[M]").astype(MOMENT))


def moments(year: Any, month: Any, day: Any, hour: Any = 0, minute: Any = 0, second: Any = 0) -> AnyArray:
    """A part that is out of its range carries over, as in MATLAB."""
    days = month_starts((year - 1970) * 12 + month - 1) + spans(day - 1, DAY)
    return np.asarray(days + spans(hour * 60 + minute, MICROSECONDS["m"]) + spans(second, SECOND))


def _floats(array: AnyArray) -> AnyArray:
    return np.where(np.isnat(array), np.nan, array.astype(np.int64))


def part(dates: AnyArray, name: str) -> AnyArray:
    """The year, quarter, month, week, day, dayofyear, dayofweek, hour, minute or second of each date."""
    if name in ("year", "quarter", "month"):
        years, months = np.divmod(_floats(dates.astype("M8[M]")), 12)
        return np.asarray({"year": years + 1970, "quarter": months // 3 + 1, "month": months + 1}[name])
    days = dates.astype("M8[D]")
    if name in ("day", "dayofyear"):
        return _floats(days - dates.astype("M8[M]" if name == "day" else "M8[Y]")) + 1
    if name == "dayofweek":
        return np.asarray((_floats(days) + 4) % 7 + 1)  # Sunday is 1, and 1970 began on a Thursday.
    if name == "week":  # Week 1 holds 1 January, and weeks start on Sunday.
        return np.asarray((part(dates, "dayofyear") - part(dates, "dayofweek") + 6) // 7 + 1)
    time = _floats(dates - days)
    if name == "second":
        return np.asarray(time % MICROSECONDS["m"] / SECOND)
    return np.asarray(time // MICROSECONDS["h"] if name == "hour" else time // MICROSECONDS["m"] % 60)


def months_later(dates: AnyArray, months: Any) -> AnyArray:
    """The same day and time in another month, or that month's last day if it is shorter."""
    target = _floats(dates.astype("M8[M]")) + months
    days = dates.astype("M8[D]")
    same_day = month_starts(target) + (days - dates.astype("M8[M]"))
    return np.asarray(np.minimum(same_day, month_starts(target + 1) - np.timedelta64(1, "D")) + (dates - days))


def zone_named(name: str) -> tzinfo | None:
    """None is the computer's own."""
    if name in ("UTC", "Z", "GMT", "local"):
        return None if name == "local" else UTC
    if found := re.fullmatch(r"(?:UTC|GMT)?([+-])([01]?\d):?(\d\d)?", name):
        return timezone(timedelta(hours=int(found[1] + found[2]), minutes=int(found[1] + (found[3] or "0"))))
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InvalidValueError(
            f"the time zone {name!r} is unknown. Give one such as 'UTC', '+08:00' or 'Asia/Shanghai'; "
            "on Windows, names of places need: pip install tzdata"
        ) from None


def zone_offsets(dates: AnyArray, name: str, *, are_local: bool) -> AnyArray:
    """How far the zone's clocks are ahead of UTC at each date, which is in UTC unless `are_local`."""
    zone = zone_named(name)
    if isinstance(zone, timezone):
        return np.full(dates.shape, zone.utcoffset(None), SPAN)
    known = np.clip(np.where(np.isnat(dates), EPOCH, dates), np.datetime64("0002"), np.datetime64("9999"))
    quarters, places = np.unique(known.astype(np.int64) // _QUARTER_HOUR, return_inverse=True)

    def offset(moment: datetime) -> timedelta | None:
        if not are_local:
            return moment.replace(tzinfo=UTC).astimezone(zone).utcoffset()
        return (moment.replace(tzinfo=zone) if zone else moment.astimezone()).utcoffset()

    offsets = np.array([offset(each) for each in (quarters * _QUARTER_HOUR).astype(MOMENT).tolist()], SPAN)
    return offsets[places].reshape(dates.shape)
