"""CSV with any separator, and plain lines."""

import csv
import io
import re

from crewroom.spreadsheets.sheet import Row, Sheet, add_row

_SEPARATOR_LINE = re.compile(r"sep=(.)\n")  # Some programs put it first, for Excel.
_CODE_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # Around a table that was copied from a chat.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def read_csv(text: str) -> Sheet:
    text = _CODE_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if "\x00" in text:
        raise ValueError("it is neither text nor .xlsx. Save it as CSV")
    if named := _SEPARATOR_LINE.match(text):
        separator = named[1]
        text = text[named.end() - 1 :]
    else:
        separator = _separator(text)
    if '""' not in text:  # In a plain list, the quotes of `"Marsh, Edda" <address>` are not CSV's.
        text = re.sub(r'"([^"\n]*)" *(<[^<>\n]*>)', r'"\1 \2"', text)

    lines = text.split("\n")
    tabs = {line.count("\t") for line in lines} - {0}
    has_a_row_a_line = separator == "\t" and len(tabs) == 1 and _are_all_rows(lines)
    return Sheet("", _tabbed_rows(lines) if has_a_row_a_line else _quoted_rows(lines, separator), separator)


def _separator(text: str) -> str:
    """The mark that is in the most lines, outside quotes."""
    lines = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    return max("\t;,|", key=lambda mark: sum(mark in line for line in lines))


def _are_all_rows(lines: list[str]) -> bool:
    """Whether no line with a quotation mark could be the rest of a cell."""
    return all("\t" in line for line in lines if '"' in line)


def _tabbed_rows(lines: list[str]) -> list[Row]:
    """Most programs quote nothing in a TSV file, so a quotation mark there is text, unless it encloses its cell."""
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        add_row(rows, number, [_unquoted(cell) for cell in line.split("\t")])
    return rows


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell


def _quoted_rows(lines: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    first_line = 1
    try:
        for cells in reader:
            if reader.line_num > first_line:  # It may be one row only because a quotation mark was left open.
                its_lines = lines[first_line - 1 : reader.line_num]
                list(csv.reader(its_lines, delimiter=separator, skipinitialspace=True, strict=True))
            add_row(rows, first_line, cells)
            first_line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"a quotation mark in line {first_line} is not closed, or a cell there is too long") from None
    return rows
