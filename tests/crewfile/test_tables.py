"""Which rows a table has, and when a person is asked instead."""

import io
from datetime import date, time, timedelta
from pathlib import Path

import openpyxl
import pytest

from crewroom.crewfile.files import read_file
from crewroom.errors import InputError

SALES = "Company,Sales\nAcme,10\nBeta,25\nCorp,7\n"


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rows_of(content, name=None):
    name = name or ("a.csv" if isinstance(content, str) else "a.xlsx")
    rows = read_file(name, content.encode() if isinstance(content, str) else content)["rows"]
    return [list(row.values()) for row in rows]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.15, "0%", "15%"),
        (0.125, "0.0%", "12.5%"),
        (2134, "00000", "02134"),
        (21341234, "00000-0000", "02134-1234"),
        (6175550100, r"\(###\)\ ###\-####", "(617) 555-0100"),
        (timedelta(hours=26, minutes=30), "[h]:mm", "26:30"),
        (timedelta(minutes=61, seconds=5), "[mm]:ss", "61:05"),
        (time(9, 5), "h:mm", "09:05"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-1234.5, r"#,##0.00\ [$€-407];[Red]\-#,##0.00", "-1,234.50 €"),
        (1200, r'_("$"* #,##0_);_("$"* \(#,##0\)', "$1,200"),
        (2.5, '0" kg"', "3 kg"),
        (0.1 + 0.2, "General", "0.3"),
        (12345678901234, "General", "12345678901234"),
        (date(2026, 3, 1), "dd/mm/yy", "2026-03-01"),
    ],
)
def test_a_cell_reads_as_the_sheet_shows_it(value, number_format, shown):
    def set_format(sheet):
        sheet["B2"].number_format = number_format

    assert rows_of(workbook([["Name", "Value"], ["Ann", value]], set_format)) == [["Ann", shown]]


def test_each_row_of_a_merged_cell_has_its_value_and_a_merged_title_stays_a_title():
    def merge(sheet):
        sheet.merge_cells("A1:B1")
        sheet.merge_cells("A3:A5")

    content = workbook([["Orders"], ["Customer", "Order"], ["Acme", 1], [None, 5], [None, 2], ["Beta", 4]], merge)

    assert rows_of(content) == [["Acme", "1"], ["Acme", "5"], ["Acme", "2"], ["Beta", "4"]]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (workbook([["Tickets", None, date(2026, 3, 1)], ["By", "On", "Text"], ["a", "b", "c"]]), [["a", "b", "c"]]),
        (workbook([["Tickets", date(2026, 3, 1)], ["By", "Text"], ["a", "b"]]), [["a", "b"]]),
        (f"{SALES}Total,42", [["Acme", "10"], ["Beta", "25"], ["Corp", "7"]]),
        (f"{SALES}Total,200", [["Acme", "10"], ["Beta", "25"], ["Corp", "7"], ["Total", "200"]]),
        (f"{SALES}\n* Provisional\nSource: our books", [["Acme", "10"], ["Beta", "25"], ["Corp", "7"]]),
        ("Name,City,\nAnn,Varn,late\nBob,Tolby,early", [["Ann", "Varn", "late"], ["Bob", "Tolby", "early"]]),
        ("Sales,,\nRegion,2025,2026\nNorth,5,6\nSouth,2,9", [["North", "5", "6"], ["South", "2", "9"]]),
        ("id,text\n1,a\n2,b\n3,c", [["1", "a"], ["2", "b"], ["3", "c"]]),
        ('id\ttext\n1\t"It broke\n2\tFine\n3\t5" nail', [["1", '"It broke'], ["2", "Fine"], ["3", '5" nail']]),
        ('id\ttext\n1\t"two\nlines"\n2\t"a ""b"""', [["1", "two\nlines"], ["2", 'a "b"']]),
        ("id,text\n1,Café\n2,<meta charset=iso-8859-1>", [["1", "Café"], ["2", "<meta charset=iso-8859-1>"]]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_the_right_rows(content, rows):
    assert rows_of(content) == rows


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Part,Mass,Length\n,kg,m\nBolt,2,3\nNut,1,4", "line 2 may be units"),
        ("Region,Q1,\n,Sales,Costs\nNorth,5,6\nSouth,2,9", "line 2 may be units or more headings"),
        ("Who,,Where,\nFirst,Last,City,Land\nAnn,Lee,Varn,UK", "line 1 may be a title or the headings"),
        ("Name,\nAnn,late\nBob,early", "line 1 may be a title or the headings"),
        ("id,\n1,late\n2,early", "line 2 has figures where the headings should be"),
        ("Ann,34\nBob,35", "line 1 has figures"),
        (f"{SALES}Gesamt,42", "line 5 may be totals"),
        (f"{SALES}* Provisional", "line 5 may be a footnote"),
        ('id,text\n1,"It broke\n2,Fine\n3,5" nail', "quotation mark in line 2"),
        (workbook([["a", "b"], [1, "=A2*2"]]), "formula in B2 of Sheet has no saved value"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_line_that_could_be_either_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        rows_of(content)


def test_an_empty_list_beside_the_items_is_no_table():
    assert rows_of('{"items": [{"a": 1}, {"a": 2}], "errors": []}', "a.json") == [[1], [2]]


def test_the_run_says_what_is_not_among_the_rows(write, cli):
    def add_notes(sheet):
        notes = sheet.parent.create_sheet("Read me", 0)
        notes.append(["About this file"])
        notes.append(["It has our sales."])

    rows = [["Our sales"], ["Company", "Sales"], ["Acme", 10], ["Beta", 25], ["Total", 35]]
    Path("a.xlsx").write_bytes(workbook(rows, add_notes))
    crew = 'inputs: {t: {type: file}}\nagents: {a: assistant}\ntasks: {s: {agent: a, run: sort_rows, with: {rows: "{t.rows}", by: Sales}}}'  # fmt: skip  # noqa: E501

    record = cli("run", write("sort.yaml", crew), "a.xlsx", "--json").json

    assert [row["Company"] for row in record["result"]] == ["Acme", "Beta"]
    assert record["messages"][0]["text"] == (
        "a.xlsx: Line 1 (“Our sales”) is left out, as a title. Line 5 (“Total”) is left out, as totals. "
        "The sheet Read me is left out, as it has no table."
    )
