"""A list of subscribers from a file, as mail services, spreadsheets and people save them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from crewroom.errors import InputError, unknown
from crewroom.publish import consent
from crewroom.publish.addresses import entries_in, parse_address, senders_in
from crewroom.publish.list_table import HIDDEN, ListTable, read_list_table
from crewroom.spreadsheets import is_workbook
from crewroom.text import decode, fold

MAX_BYTES = 20_000_000
ANY = "*"  # As a value, any but an empty one. As a heading, all that have no answer of their own.
# For a column's heading: the values that mean "do not mail". With none, the column says nothing about that.
Answers = Mapping[str, list[str]]

_VALUES_SHOWN = 8
_HOW_TO_ANSWER = (
    "Name each value that means no with --opt-out 'COLUMN=VALUE' (* is any), and each column that says nothing about "
    "that with --ignore 'COLUMN' (* is all the others). --preview shows who would be mailed."
)


class Person(NamedTuple):
    """What a list says about an address."""

    name: str
    has_left: bool


@dataclass
class SubscriberList:
    """The people in a file by address, and the rows that gave nobody new."""

    people: dict[str, Person] = field(default_factory=dict)
    rejected: list[str] = field(default_factory=list)
    repeated: int = 0
    questions: dict[str, Counter[str]] = field(default_factory=dict)  # The unknown columns, with their values.

    def require_answers(self) -> None:
        """Raise while it is not known what a column means: any of its values may be the one that says no."""
        if not self.questions:
            return
        lines = ["Nothing was imported. Does any of this say who does not want mail?"]
        for heading, counts in self.questions.items():
            values = [f"{value[:60] or '(empty)'} ({count:,})" for value, count in counts.most_common(_VALUES_SHOWN)]
            more = f", and {len(counts) - _VALUES_SHOWN:,} more" if len(counts) > _VALUES_SHOWN else ""
            lines.append(f"  {heading}: {', '.join(values)}{more}")
        raise InputError("\n".join([*lines, _HOW_TO_ANSWER]))

    def add(self, line: int, text: str, name: str = "", has_left: bool = False) -> None:
        """Add each address in a text. Of a repeated one the first name counts, and any sign that they left."""
        for entry in entries_in(text):
            try:
                name_in_entry, address = parse_address(entry)
            except ValueError as error:
                self.rejected.append(f"line {line}: {error if entry else 'there is no address'}")
                continue
            earlier = self.people.get(address, Person("", has_left=False))
            self.repeated += address in self.people
            self.people[address] = Person((earlier.name or name or name_in_entry)[:200], has_left or earlier.has_left)


def read_list(label: str, content: bytes, answers: Answers | None = None) -> SubscriberList:
    """The people in a file. An InputError starts with `label`, and says why it is no list."""
    with _as_input_error(label):
        found = _people_in(_table_in(content), answers or {})
        if not found.people:
            raise ValueError("; ".join(["it has no addresses", *found.rejected[:3]]))
        # Some services export each status as a file of its own, and only its name says which.
        if consent.speaks_of_leaving(PurePath(label).stem) and not any(one.has_left for one in found.people.values()):
            raise ValueError("its name says that these people want no mail. Unsubscribe them, or rename the file")
    return found


def addresses_to_remove(label: str, content: bytes) -> set[str]:
    """The people in a list of opt-outs, or the senders of saved replies."""
    with _as_input_error(label):
        table = _table_in(content)
        if table.has_headings or is_workbook(content):
            people = _people_in(table, {}).people
            if len({person.has_left for person in people.values()}) > 1:
                raise ValueError("it has both readers and people who left. Import it, which unsubscribes only those")
            leaving = set(people)
        else:
            leaving = senders_in(decode(content))
        if not leaving:
            raise ValueError("it has no addresses")
    return leaving


def authors_of_replies(text: str) -> set[str]:
    with _as_input_error("The pasted replies"):
        return senders_in(text)


@contextmanager
def _as_input_error(label: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(f"{label}: {error}.") from None


def _table_in(content: bytes) -> ListTable:
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
    return read_list_table(content)


def _people_in(table: ListTable, answers: Answers) -> SubscriberList:
    means_no = _read_columns(table, answers)
    found = SubscriberList(rejected=[f"line {row.line}: there is no address" for row in table.other_lines])
    unanswered = {heading: Counter[str]() for heading, values in means_no.items() if values is None}
    for entry in table.entries:
        saying_no = [heading for heading, values in means_no.items() if values and entry.cells[heading] in values]
        if saying_no == [HIDDEN]:  # A filter is no opt-out, so a later list may add them.
            found.rejected.append(f"line {entry.line}: it is hidden")
            continue
        found.add(entry.line, entry.addresses, entry.name, has_left=bool(saying_no))
        if not saying_no:  # What else a list says about those who have left makes no difference.
            for heading, counts in unanswered.items():
                counts[entry.cells[heading]] += 1

    found.questions = {heading: counts for heading, counts in unanswered.items() if any(counts)}
    return found


def _read_columns(table: ListTable, answers: Answers) -> dict[str, set[str] | None]:
    """For each column, the values that mean "do not mail", or None if that has to be asked."""
    headings = {fold(heading): heading for heading in table.headings}
    for heading in answers:
        if heading != ANY and fold(heading) not in headings:
            raise ValueError(f"it has an {unknown('column', heading, table.headings).rstrip('.')}")
    answered = {headings[fold(heading)]: named for heading, named in answers.items() if heading != ANY}

    means_no = {}
    for heading in table.headings:
        values = {entry.cells[heading] for entry in table.entries if "@" in entry.addresses}
        known = consent.values_that_mean_no(heading, values, table.headings)
        if heading in answered:
            known = _values_named(heading, values, answered[heading]) | (known or set())
        means_no[heading] = set() if known is None and ANY in answers else known
    return means_no


def _values_named(heading: str, values: set[str], named: list[str]) -> set[str]:
    """Raises for a value that the column lacks, because a misspelt one would leave nobody out."""
    for value in named:
        is_the_other_of_two = fold(value) in ("true", "false", "yes", "no") and len(values) == 1
        if value != ANY and fold(value) not in map(fold, values) and not is_the_other_of_two:
            raise ValueError(f"the column {heading} has an {unknown('value', value, values).rstrip('.')}")
    return {value for value in values if fold(value) in map(fold, named) or (value and ANY in named)}
