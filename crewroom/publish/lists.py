"""A list of subscribers from a file, as mail services, spreadsheets and people save them."""

import csv
import io
import re
import unicodedata
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field

from crewroom.errors import InputError
from crewroom.publish.addresses import parse_address
from crewroom.text import decode, fold, one_line

MAX_BYTES = 20_000_000
MAX_ROWS = 200_000
_MOST_UNPACKED_BYTES, _MOST_COLUMNS = 200_000_000, 200
_MAIL = re.compile(r"\b(e ?mail\w*|mail|address|adresse|courriel|correo)\b|邮箱")
_NAMES = (
    r"(full |display )?name|姓名",
    r"(first|given) ?name|fname|vorname",
    r"(last|family|sur) ?name|lname|nachname",
)
_LEFT = re.compile(
    r"(is |has )?(unsub\w*|opt(ed)? ?out|e ?mail disabled|do not (e ?mail|mail|contact)|clean(ed)?)"
    r"( time| at| date| on)?"
)
_STAYS = re.compile(
    r"(is )?(subscribed|opt(ed)? ?in|(accepts )?(e ?mail )?marketing( consent| status)?|(\w+ )?(status|state))"
)
_YES = ("true", "yes", "y", "1", "x", "ja", "wahr", "oui")
_NO = ("false", "no", "n", "0", "nein", "falsch", "non")
_ACTIVE = ("subscribed", "active", "enabled", "confirmed")
_GONE = re.compile(
    r"unsub.*|(not|non|never) ?subscribed|cleaned|bounced|(in|de)activ.*|disabled|blocklisted"
    r"|cancell?ed|opted out|left"
)
Row = tuple[int, list[str]]


@dataclass
class Listed:
    people: dict[str, tuple[str, bool]] = field(default_factory=dict)  # By address: the name, and whether they left.
    rejected: list[str] = field(default_factory=list)
    repeated: int = 0

    def add(self, line: int, text: str, name: str = "", has_left: bool = False) -> None:
        try:
            own_name, address = parse_address(text)
        except ValueError as error:
            self.rejected.append(f"line {line}: {error if text else 'there is no address'}")
            return
        self.repeated += address in self.people
        earlier_name, left_earlier = self.people.get(address, ("", False))
        self.people[address] = (earlier_name or name or own_name)[:200], has_left or left_earlier


def read_list(label: str, content: bytes) -> Listed:
    try:
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
        rows = _sheet_rows(content) if content.startswith(b"PK") else _text_rows(content)
        rows = [
            (line, [re.sub(r"^'(?=[=+@-])", "", one_line(unicodedata.normalize("NFC", cell))) for cell in cells])
            for line, cells in rows
        ]
        rows = [(line, cells) for line, cells in rows if any(cells)]
        if len(rows) > MAX_ROWS:
            raise ValueError(f"it is over the limit of {MAX_ROWS:,} rows")
        listed = _with_headings(rows) or _without_headings(rows)
        if not listed.people:
            raise ValueError("; ".join(["it has no addresses", *listed.rejected[:3]]))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{label}: {error}.") from None
    return listed


def _text_rows(content: bytes) -> list[Row]:
    text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
    if "\x00" in text:
        raise ValueError("it is neither text nor .xlsx. Save it as CSV")
    unquoted = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    separator = max("\t;,|", key=lambda mark: sum(mark in line for line in unquoted))
    # In a plain list, the quotes of `"Marsh, Edda" <address>` are not CSV's.
    text = re.sub(r'"([^"\n]*)" *(<[^<>\n]*>)', r'"\1 \2"', text) if '""' not in text else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
    rows = [(reader.line_num, cells) for cells in reader]
    for line, cells in rows:
        if any(cell.count("@") > 1 and "\n" in cell.strip() for cell in cells) and text.count('"') % 2:
            raise ValueError(f"a quotation mark before line {line} is not closed")
    return rows


def _sheet_rows(content: bytes) -> list[Row]:
    import openpyxl  # Slow to import.

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _MOST_UNPACKED_BYTES:
            raise InputError(f"The workbook unpacks to over {_MOST_UNPACKED_BYTES // 1_000_000} MB. Save it as CSV.")
        sheets = {}
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = zip(range(1, MAX_ROWS + 2), sheet.iter_rows(values_only=True), strict=False)
            sheets[sheet.title] = [(n, ["" if v is None else str(v) for v in row[:_MOST_COLUMNS]]) for n, row in rows]
    except InputError:
        raise
    except Exception:  # openpyxl raises all sorts.
        raise ValueError("it is not an .xlsx workbook, or it is damaged") from None
    filled = {title: rows for title, rows in sheets.items() if any("@" in cell for _, row in rows for cell in row)}
    if len(filled) > 1:
        raise ValueError(f"several sheets have addresses ({', '.join(filled)}). Save the one that you want as CSV")
    return next(iter(filled.values()), [])


def _with_headings(rows: list[Row]) -> Listed | None:
    def plain(cell: str) -> str:
        return " ".join(re.findall(r"[^\W_]+", fold(cell)))

    def at(cells: list[str], column: int) -> str:
        return cells[column] if column < len(cells) else ""

    # A title may stand above the headings, so the fullest row that fits counts.
    candidates = [place for place, (_, cells) in enumerate(rows[:20]) if "@" not in "".join(cells)]
    for place in sorted(candidates, key=lambda place: -sum(map(bool, rows[place][1]))):
        headings, body = [plain(cell) for cell in rows[place][1]], rows[place + 1 :]
        filled = {column: sum("@" in at(cells, column) for _, cells in body) for column in range(len(headings))}
        mail = max(filled, key=lambda column: (bool(filled[column] and _MAIL.search(headings[column])), filled[column]))
        has_status = any(_LEFT.fullmatch(text) or _STAYS.fullmatch(text) for text in headings)
        is_amid_the_list = any(_has_address(at(cells, mail)) for _, cells in rows[:place])
        if filled[mail] and (_MAIL.search(headings[mail]) or has_status) and not is_amid_the_list:
            break
    else:
        return None
    full, first, last = ([n for n, text in enumerate(headings) if re.fullmatch(kind, text)][:1] for kind in _NAMES)
    listed = Listed()
    for line, cells in body:
        if [plain(cell) for cell in cells] == headings:
            continue
        name = " ".join(filter(None, (at(cells, column) for column in full or first + last)))
        try:
            left = [_has_left(heading, plain(at(cells, column))) for column, heading in enumerate(headings)]
        except ValueError as error:
            listed.rejected.append(f"line {line}: {error}")
        else:
            first_of_several = at(cells, mail).partition(":::")[0].strip()  # As Google joins them.
            for entry in [*_entries(first_of_several), *(cell for cell in cells[len(headings) :] if "@" in cell)]:
                listed.add(line, entry, name, any(left))
    return listed


def _has_address(cell: str) -> bool:
    with suppress(ValueError):
        return bool(parse_address(_entries(cell)[0]))
    return False


def _has_left(heading: str, value: str) -> bool:
    """A value that could mean either rejects its row: nobody is mailed on a guess."""
    is_negative = _LEFT.fullmatch(heading)
    if not value or value in ("null", "none", "n a") or not (is_negative or _STAYS.fullmatch(heading)):
        return False
    if value in _YES or value in _NO:
        return (value in _YES) == bool(is_negative)
    if value in _ACTIVE or _GONE.fullmatch(value) or re.search(r"\d{4}|\d+ \d+ \d+", value):
        return bool(_GONE.fullmatch(value) or (is_negative and value not in _ACTIVE))
    if heading == "state":  # Of a postal address.
        return False
    raise ValueError(f"'{value[:40]}' under '{heading}' does not say whether they are subscribed")


def _without_headings(rows: list[Row]) -> Listed:
    listed = Listed()
    for line, cells in rows:
        entries = [part for cell in cells if "@" in cell for part in _entries(cell)]
        others = [cell for cell in cells if cell and "@" not in cell]
        has_left = any(_GONE.fullmatch(cell.lower()) for cell in others)
        name = " ".join(others) if len(entries) == 1 and len(others) <= 2 and "<" not in entries[0] else ""
        for entry in entries or ([" ".join(others)] if listed.people or listed.rejected or len(rows) == 1 else []):
            listed.add(line, entry, "" if has_left else name, has_left)
    return listed


def _entries(cell: str) -> list[str]:
    if cell.count("@") < 2:
        return [cell]
    return [part.strip(" ,;") for part in (re.findall(r"[^<>]*<[^<>]*>", cell) or re.split(r"[,; ]+", cell)) if part]
