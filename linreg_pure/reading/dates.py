"""Dates, counted in days since 1970-01-01. A week, a month or a quarter counts from its first day."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, Optional

from ..errors import quote

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
ORDERS = ("dmy", "mdy", "ymd")
FIRST_YEAR = 1969  # of the hundred that a two-digit year can mean, unless its column shows otherwise
EPOCH = 719163  # 1970-01-01, as datetime numbers the days
CLOCK = r"(\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,9})?))? ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?"
PART = r"(\d{1,4}|[a-z]{3,9})"
PARTS = rf"(?:[a-z]{{3,9}}, )?{PART}(?:[-/. ]+(\d\d?|[a-z]{{3,9}})(?:st|nd|rd|th)?)?[-/., ]+{PART}"


class Written(NamedTuple):
    """A date as its cell has it: two or three parts, whose order may be in doubt, and the time of day."""

    parts: list[str]
    time: Any = 0  # a fraction of a day, in UTC if a zone is given
    zone: int = 0  # minutes ahead of UTC
    period: str = ""  # where the number of parts does not show it

    def year_month_day(self, order: str) -> Sequence[str]:
        """A four-digit year or a month's name leaves no doubt of its place."""
        first, *rest = self.parts
        if len(rest) == 1:
            return (first, rest[0], "1") if _is_full_year(first) else (rest[0], first, "1")
        if _is_full_year(first) or (order == "ymd" and first.isdigit() and len(rest[1]) <= 2):
            return self.parts
        month_first = first.isalpha() or (order == "mdy" and rest[0].isdigit())
        return (rest[1], first, rest[0]) if month_first else (rest[1], rest[0], first)

    def days(self, order: str, first_year: int = FIRST_YEAR) -> Any:
        """Return the days since 1970-01-01, or None if no such date exists. Without an order, all must agree."""
        if not order:
            readings = {self.days(each, first_year) for each in ORDERS} - {None}
            return readings.pop() if len(readings) == 1 else None
        from datetime import date

        year, month, day = self.year_month_day(order)
        if year == "9999":  # how databases write "no date"
            return None
        if len(year) not in (2, 4) or (len(self.parts) == 2 and len(year) == 2 and not month.isalpha()):
            return None
        try:
            full_year = int(year) if len(year) == 4 else first_year + (int(year) - first_year) % 100
            return date(full_year, _month_number(month), int(day)).toordinal() - EPOCH + self.time
        except ValueError:
            return None


def _is_full_year(part: str) -> bool:
    return len(part) == 4 and part.isdigit()


def _month_number(month: str) -> int:
    if month.isdigit():
        return int(month)
    return next((number for number, name in enumerate(MONTHS, 1) if name.lower().startswith(month)), 0)


def parse(label: str) -> Optional[Written]:
    """Return the parts of a label that looks like a date, such as 02/01/1970, Feb-70 or 1970 Q2."""
    if not 6 <= len(label) <= 50 or not any(map(str.isdigit, label)):
        return None
    if (text := label.lower()).islower():  # put separators into 03Jan2021 and 20210103T050607
        text = re.sub(r"^(\d\d?)([a-z]{3})(\d+)[: ]?", r"\1 \2 \3 ", text).strip()
        text = re.sub(r"(?<=^\d{8}t)(\d\d)(\d\d)(\d\d)", r"\1:\2:\3", text)
    if match := re.fullmatch(rf"(?:{PARTS}|(\d{{4}})(\d\d)(\d\d))(?:(?:t|,? ){CLOCK})?", text, re.ASCII):
        fields = match.groups("")
        parts, (*clock, zone_hours, zone_minutes) = [part for part in fields[:6] if part], fields[6:]
        zone = 60 * int(zone_hours or 0) + int(zone_hours[:1] + (zone_minutes or "0"))
        return Written(parts, (_seconds(*clock) - 60 * zone) / 86400 if clock[0] else 0, zone)
    text = re.sub(r"^(q\d)[-/ ]?(\d{4})$", r"\2\1", text)
    if match := re.fullmatch(r"(\d{4})[-:/ ]?(?:q([1-4])|m(\d\d?))", text, re.ASCII):
        return Written([match[1], match[3] or str(3 * int(match[2]) - 2)], period="month" if match[3] else "quarter")
    if match := re.fullmatch(r"(\d{4})[- ]?w(\d\d?)", text, re.ASCII):
        from datetime import date

        with suppress(ValueError):
            return Written(str(date.fromisocalendar(int(match[1]), int(match[2]), 1)).split("-"), period="week")
    return None


def _seconds(hour: str, minute: str, second: str, half: str) -> Fraction:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    whole = (60 * hours + int(minute)) * 60
    return whole + Fraction(second) if "." in second else Fraction(whole + int(second or 0))


def is_date(label: str) -> bool:
    written = parse(label)
    return written is not None and any(written.days(order) is not None for order in ORDERS)


def period_of(label: str) -> str:
    """Return how long a time a label stands for, or "" if it is no date."""
    if _is_full_year(label.strip()):
        return "year"
    written = parse(label.strip()) if is_date(label.strip()) else None
    return (written.period or ("month" if len(written.parts) == 2 else "day")) if written else ""


def why_unread(labels: Sequence[str]) -> str:
    """If most of some labels look like dates, return one that cannot be read and what is wrong with it."""
    month = "|".join(name[:3] for name in MONTHS)
    looks = rf"(?i)\d\d?[-/.]\d\d?[-/.]\d\d|^\d\d?/\d\d?$|^[12]\d{{3}}\D+\d\d?\b|\d\W*({month})|\b({month})\w*\W+\d"
    alike = [label for label in labels if re.search(looks, label)]
    label = next((label for label in alike if not is_date(label)), "") if 2 * len(alike) > len(labels) else ""
    is_all_figures = parse(label) and label.lower() == label.upper()
    fault = "is no day of the calendar" if is_all_figures else "is in a form that is not known"
    has_year = re.search(r"\d{4}|\d+\D+\d+\D+\d", label)
    return label and f"{quote(label)} {fault if has_year else 'has no year'}"


def is_season(label: str) -> bool:
    """Tell whether a label is two years in a row, as 2001/02 is."""
    match = re.fullmatch(r"(\d{4})[-/](\d\d)", label)
    return match is not None and (int(match[1]) + 1) % 100 == int(match[2])


def is_time(label: str) -> bool:
    return re.fullmatch(rf"(?!2[5-9]|[3-9]\d)(?:{CLOCK}|\d\d\.\d\d\.\d\d)", label.lower()) is not None


def possible_orders(dates: Sequence[Written]) -> list[str]:
    """Return the orders that read the most of these dates, one for each different reading.

    Two-digit years seldom come first, so that reading counts only if it keeps the dates as close together.
    """
    dates = [written for written in dates if len(written.parts) == 3 and not _is_full_year(written.parts[0])]
    starts = {order: first_year_of(dates, order) for order in ORDERS}
    readings = {order: [written.days(order, starts[order]) for written in dates] for order in ORDERS}
    known = {order: [days for days in reading if days is not None] for order, reading in readings.items()}
    most = max(map(len, known.values()))
    spans = {order: max(days) - min(days) for order, days in known.items() if days and len(days) == most}
    orders = [order for order, span in spans.items() if order != "ymd" or span == min(spans.values())]
    return [order for i, order in enumerate(orders) if all(readings[order] != readings[o] for o in orders[:i])]


def first_year_of(dates: Iterable[Written], order: str) -> int:
    """Return the start of the hundred years that keep a column's two-digit years together."""
    texts = {written.year_month_day(order)[0] for written in dates}
    years = sorted(int(text) for text in texts if len(text) == 2 and text.isdigit())
    if not years:
        return FIRST_YEAR
    # The column ends where the widest hole in its years begins.
    hole, last = max(((later - year) % 100 or 100, year) for year, later in zip(years, [*years[1:], years[0]]))
    return FIRST_YEAR + (last - FIRST_YEAR) % 100 + hole // 2 - 99


def lacks_years(dates: Sequence[Written]) -> bool:
    """Tell whether Jan-21, Jan-22, Jan-23 are more likely days: the number moves on while the month stays."""
    short = [written.parts for written in dates if len(written.parts) == 2 and len(written.parts[1]) == 2]
    named = [(month, number) for month, number in short if month.isalpha()]
    same_month = sum(a == b for (a, _), (b, _) in zip(named, named[1:]))
    return 2 * same_month > len(named) and all("01" <= number <= "31" for _, number in named)


def days_of(value: Any) -> Any:
    """Return the days of a Python date or datetime."""
    days = value.toordinal() - EPOCH
    if not hasattr(value, "hour"):
        return days
    seconds = (60 * value.hour + value.minute - zone_of(value)) * 60 + value.second
    microseconds = seconds * 10**6 + value.microsecond
    return days + Fraction(microseconds, 86400 * 10**6) if microseconds else days


def zone_of(value: Any) -> int:
    offset = value.utcoffset() if hasattr(value, "hour") else None
    return int(offset.total_seconds()) // 60 if offset else 0


def day_of(days: Any) -> Any:
    from datetime import date

    return date.fromordinal(min(max(days // 1 + EPOCH, 1), date.max.toordinal()))


def shown(days: Any) -> str:
    """Return a count of days as a date, with the time if it has one."""
    whole, seconds = divmod(round(days * 86400), 86400)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
    return f"{day_of(whole)} {clock}" if seconds else str(day_of(whole))
