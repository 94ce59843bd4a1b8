"""Dates, counted in days since 1970-01-01."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from ..errors import RegressionError, quote

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
CLOCK = r"(\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,9})?))? ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?"
DATE = r"(?:[a-z]{3,9}, )?(\d{1,4}|[a-z]{3,9})(?:[-/. ]+(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?)?[-/., ]+(\d{1,4})"
ORDERS = ("dmy", "mdy")


def is_date(label: str) -> bool:
    return any(days(label, order) is not None for order in ORDERS)


def is_time(label: str) -> bool:
    return re.fullmatch(rf"{CLOCK}|\d\d\.\d\d\.\d\d", label.lower()) is not None


def days(label: str, order: str) -> Fraction | None:
    """Return the days since 1970-01-01, in UTC if a zone is given, or None if this is no date.

    >>> print(days("1970-01-02 12:00", "dmy"), days("02/01/1970", "mdy"), days("3 Jan 1970", "mdy"))
    3/2 31 2
    """
    if not 6 <= len(label) <= 50 or not any(map(str.isdigit, label)):
        return None
    match = re.fullmatch(rf"{DATE}(?:(?:t|,? ){CLOCK})?", label.lower(), re.ASCII)
    if not match:
        return None
    from datetime import date

    fields = match.groups("")
    try:
        day = date(*_year_month_day([part for part in fields[:3] if part], order))
    except ValueError:
        return None
    whole_days = Fraction(day.toordinal() - date(1970, 1, 1).toordinal())
    return whole_days + _seconds(*fields[3:]) / 86400 if fields[3] else whole_days


def _year_month_day(parts: list[str], order: str) -> tuple[int, int, int]:
    """Put the parts in order. A four-digit year or a month's name leaves no doubt."""
    if len(parts) == 2:  # a month, which counts from its first day
        year, month = parts if len(parts[0]) == 4 and parts[0].isdigit() else parts[::-1]
        day = "1"
        if len(year) != 4:
            raise ValueError(year)
    elif len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0].isalpha() or (order == "mdy" and parts[1].isdigit()):
        month, day, year = parts
    else:
        day, month, year = parts
    if len(year) not in (2, 4):
        raise ValueError(year)
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    named = [number for number, name in enumerate(MONTHS, 1) if name.startswith(month)]
    return century + int(year), named[0] if named else int(month), int(day)


def _seconds(hour: str, minute: str, second: str, half: str, zone_hours: str, zone_minutes: str) -> Fraction:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    zone = 60 * int(zone_hours or 0) + int(zone_hours[:1] + (zone_minutes or "0"))
    return (60 * hours + int(minute) - zone) * 60 + Fraction(second or 0)


def read_dates(name: str, labels: Iterable[str], order: str | None) -> dict[str, Fraction | None]:
    """Return each label's days, in whichever order of day and month reads more of the labels."""
    labels = list(labels)
    first = {label: days(label, order or "dmy") for label in labels}
    if order:
        return first
    second = {label: first[label] if label[:4].isdigit() else days(label, "mdy") for label in labels}
    unread = [sum(value is None for value in reading.values()) for reading in (first, second)]
    if unread[0] == unread[1]:
        for label in labels:
            if first[label] != second[label]:
                raise RegressionError(
                    f"In {quote(name)}, the day and month of {quote(label)} could be either way round. "
                    "Add --date-order dmy or --date-order mdy."
                )
    return first if unread[0] <= unread[1] else second
