"""The one reader of tables: CSV with any separator, plain lines, and .xlsx workbooks. A ValueError gives the cause."""

from crewroom.spreadsheets.csv_text import read_csv
from crewroom.spreadsheets.sheet import Row, Sheet
from crewroom.spreadsheets.workbooks import is_workbook, read_workbook
from crewroom.text import decode

__all__ = ["Row", "Sheet", "is_workbook", "read_csv", "read_sheets"]


def read_sheets(content: bytes) -> list[Sheet]:
    """A workbook's visible sheets that are not empty. Text is one sheet."""
    sheets = read_workbook(content) if is_workbook(content) else [read_csv(decode(content))]
    return [sheet for sheet in sheets if sheet.rows]
