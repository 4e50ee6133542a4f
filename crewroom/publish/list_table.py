"""A file of addresses as a table. All else that it says of an address is a cell, also the line that it stands under."""

import re
from typing import NamedTuple

from crewroom.publish.consent import plain, speaks_of_leaving
from crewroom.spreadsheets import Row, Sheet, read_sheets
from crewroom.text import one_line

# The headings of what is no column in the file.
UNDER = "under the line"
HIDDEN = "hidden"

_ADDRESS = re.compile(r"\b(e ?mail\w*|mail|address|adresse|courriel|correo)\b|邮箱")
_OWN_ADDRESS = re.compile(r"e ?mail( address| adresse)?")  # And not a contact's owner's, or a referrer's.
_FULL_NAME = re.compile(r"(full |display )?name|姓名")
_FIRST_NAME = re.compile(r"(first|given) ?name|fname|vorname")
_LAST_NAME = re.compile(r"(last|family|sur) ?name|lname|nachname")
_MISTYPED_ADDRESS = re.compile(r"\w\.[a-z]{2,}$")


class Entry(NamedTuple):
    """A row of the list."""

    line: int
    addresses: str
    name: str
    cells: dict[str, str]


class ListTable(NamedTuple):
    """The rows of a list, and the headings of their cells."""

    headings: list[str]
    entries: list[Entry]
    other_lines: list[Row]
    has_headings: bool


def read_list_table(content: bytes) -> ListTable:
    sheet = _sheet_with_addresses(content)
    rows = [row._replace(cells=list(map(one_line, row.cells))) for row in sheet.rows]
    first = next((index for index, row in enumerate(rows) if _has_an_address(row)), len(rows))
    headings = _row_of_headings(rows[:first], rows[first:])
    titles = [row for row in rows if row.line < headings.line]
    body = [row for row in rows if row.line > headings.line and list(map(plain, row.cells)) != _plain(headings)]

    address_column = _address_column(headings, body)
    names = _columns(headings, _FULL_NAME) or _columns(headings, _FIRST_NAME) + _columns(headings, _LAST_NAME)
    width = max((row.width for row in body), default=0)
    labels = {column: _label(headings, column) for column in range(width) if column != address_column}

    above = [sheet.title, *(" ".join(row.filled) for row in titles), headings.cell(address_column or 0)]
    under = " ".join(filter(speaks_of_leaving, above))
    entries = []
    other_lines = []
    for row in body:
        if _is_a_heading(row, address_column):
            under = " ".join(row.filled)
            other_lines.append(row)
            continue
        # Without a heading, any cell may have an address.
        own = {column for column, cell in enumerate(row.cells) if "@" in cell and column >= len(headings.cells)}
        if address_column is not None or not own:
            own.add(address_column or 0)
        addresses = "; ".join(row.cell(column).partition(":::")[0] for column in sorted(own))  # Google joins several.
        cells = {label: "" if column in own else row.cell(column) for column, label in labels.items()}
        cells |= {UNDER: under, HIDDEN: "yes" if row.is_hidden else ""}
        entries.append(Entry(row.line, addresses.strip(), " ".join(filter(None, map(row.cell, names))), cells))
    return ListTable([*labels.values(), UNDER, HIDDEN], entries, other_lines, has_headings=bool(headings.cells))


def _sheet_with_addresses(content: bytes) -> Sheet:
    sheets = [sheet for sheet in read_sheets(content) if any(map(_has_an_address, sheet.rows))]
    if len(sheets) > 1:
        titles = ", ".join(sheet.title for sheet in sheets)
        raise ValueError(f"several sheets have addresses ({titles}). Save the one that you want as CSV")
    return sheets[0] if sheets else Sheet("", [])


def _row_of_headings(above: list[Row], below: list[Row]) -> Row:
    """The fullest row above the first address, if it can be one of headings. Otherwise an empty row."""
    fullest = max(reversed(above), key=lambda row: len(row.filled), default=Row(0, []))
    column = _address_column(fullest, below)
    labels_the_addresses = column is not None and _ADDRESS.search(plain(fullest.cell(column)))
    return fullest if labels_the_addresses or (column is not None and len(fullest.filled) > 1) else Row(0, [])


def _address_column(headings: Row, body: list[Row]) -> int | None:
    """The column with the most addresses, preferring those whose heading says so."""
    counts = [sum("@" in row.cell(column) for row in body) for column in range(len(headings.cells))]
    filled = [column for column, count in enumerate(counts) if count]
    labelled = [column for column in filled if _ADDRESS.search(plain(headings.cell(column)))]
    own = [column for column in labelled if _OWN_ADDRESS.fullmatch(plain(headings.cell(column)))]
    return max(own or labelled or filled, key=lambda column: counts[column], default=None)


def _is_a_heading(row: Row, address_column: int | None) -> bool:
    """Whether it is a line that may say something of the rows under it, and not a person with a bad address."""
    if _has_an_address(row) or any(map(_MISTYPED_ADDRESS.search, row.filled)):
        return False
    return len(row.filled) == 1 or address_column is None or bool(row.cell(address_column))


def _has_an_address(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _label(headings: Row, column: int) -> str:
    heading = headings.cell(column)
    is_usable = heading and heading not in [*headings.cells[:column], UNDER, HIDDEN]
    return heading if is_usable else f"{heading or 'column'} {column + 1}"


def _columns(headings: Row, pattern: re.Pattern[str]) -> list[int]:
    """The first column with such a heading, in a list that is empty if there is none."""
    return [column for column, heading in enumerate(_plain(headings)) if pattern.fullmatch(heading)][:1]


def _plain(row: Row) -> list[str]:
    return list(map(plain, row.cells))
