"""Markdown as a Word file, with Word's own headings, lists, tables and links."""

import io
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from markdown_it.tree import SyntaxTreeNode
from PIL import Image

from crewroom.markdown import parse
from crewroom.text import is_right_to_left

_TEXT_WIDTH_CM = 16
_PICTURE_HEIGHT_CM = 6
_PIXELS_A_CM = 38
_LIST_INDENT_CM = 0.6
_NARROWEST_COLUMN = 8  # Characters.
_WIDEST_COLUMN = 40
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EMPHASES = {"strong": "bold", "em": "italic", "s": "strike"}


def to_word(
    text: str, title: str, language: str = "", appendix: str = "", pictures: Mapping[str, bytes] | None = None
) -> bytes:
    """The `appendix` starts on a new page. `pictures` has the file for each address; without it, they are links."""
    writer = _Writer(title, language, pictures)
    writer.add_markdown(text)
    if appendix:
        first = len(writer.document.paragraphs)
        writer.add_markdown(appendix)
        writer.document.paragraphs[first].paragraph_format.page_break_before = True
    file = io.BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, title: str, language: str, pictures: Mapping[str, bytes] | None) -> None:
        self._pictures = {unquote(address): file for address, file in (pictures or {}).items()}
        self.document: Any = docx.Document()
        about = self.document.core_properties
        about.title = _NOT_XML.sub("", title)[:255]
        about.author = about.comments = ""
        about.created = about.modified = datetime.now(UTC)

        page = self.document.sections[0]
        page.page_width = Cm(21)
        page.page_height = Cm(29.7)
        page.left_margin = page.right_margin = Cm((21 - _TEXT_WIDTH_CM) / 2)
        self.document.styles["Heading 1"].font.size = Pt(20)
        normal = self.document.styles["Normal"]
        normal.font.name = "Calibri"
        normal.paragraph_format.space_after = Pt(6)
        if language:  # For the spelling check, and so that Chinese gets a Chinese font.
            normal.element.rPr.append(
                _element("w:lang", {"w:val": language, "w:eastAsia": language, "w:bidi": language})
            )

    def add_markdown(self, text: str) -> None:
        for node in SyntaxTreeNode(parse(text, keeps_pictures=bool(self._pictures))).children:
            self._add_block(node)

    def _add_block(self, node: SyntaxTreeNode, style: str | None = None, depth: int = 0) -> None:
        match node.type:
            case "heading":
                self._fill(self.document.add_paragraph(style=f"Heading {node.tag[1]}"), node)
            case "paragraph":
                paragraph = self.document.add_paragraph(style=style)
                paragraph.paragraph_format.left_indent = Cm(_LIST_INDENT_CM * depth) if depth else None
                self._fill(paragraph, node)
            case "blockquote":
                for child in node.children:
                    self._add_block(child, "Quote", depth)
            case "bullet_list" | "ordered_list":
                self._add_list(node, depth + 1)
            case "fence" | "code_block":
                self.document.add_paragraph().add_run(_NOT_XML.sub("", node.content.rstrip())).font.name = "Consolas"
            case "table":
                self._add_table([row for part in node.children for row in part.children])

    def _add_list(self, node: SyntaxTreeNode, depth: int) -> None:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            is_numbered = node.type == "ordered_list"
            paragraph = self.document.add_paragraph(style="List" if is_numbered else "List Bullet")
            paragraph.paragraph_format.left_indent = Cm(_LIST_INDENT_CM * depth)
            if is_numbered:  # As text: Word would count on from the list before, and citations name these numbers.
                paragraph.add_run(f"{number}. ")
            for index, child in enumerate(item.children):
                if index == 0 and child.type == "paragraph":
                    self._fill(paragraph, child)
                else:
                    self._add_block(child, depth=depth)

    def _add_table(self, rows: list[SyntaxTreeNode]) -> None:
        table = self.document.add_table(0, len(rows[0].children), "Table Grid")
        table.autofit = False
        longest = [
            max(len(row.children[index].children[0].content) for row in rows) for index in range(len(table.columns))
        ]
        shares = [min(length, _WIDEST_COLUMN) + _NARROWEST_COLUMN for length in longest]
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Cm(_TEXT_WIDTH_CM * share / sum(shares))
        for row in rows:
            for cell, node in zip(table.add_row().cells, row.children, strict=False):
                self._fill(cell.paragraphs[0], node, {"bold"} if node.type == "th" else set())
        table.rows[0]._tr.get_or_add_trPr().append(_element("w:tblHeader"))  # noqa: SLF001  It has no public way.
        self.document.add_paragraph().paragraph_format.line_spacing = Pt(4)  # Or two tables would join.

    def _fill(self, paragraph: Any, node: SyntaxTreeNode, emphases: set[str] | None = None) -> None:
        self._add_inline(paragraph, node, emphases or set(), link=None)
        if is_right_to_left(paragraph.text):
            paragraph.paragraph_format.element.get_or_add_pPr().insert_element_before(
                _element("w:bidi"), "w:spacing", "w:ind"
            )

    def _add_inline(self, paragraph: Any, node: SyntaxTreeNode, emphases: set[str], link: Any) -> None:
        if node.type == "image":
            self._add_picture(paragraph, str(node.attrs["src"]), node.content)
            return
        if node.type == "link":
            target = paragraph.part.relate_to(node.attrs["href"], RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            link = _element("w:hyperlink", {"r:id": target})
            paragraph.paragraph_format.element.append(link)
        if node.type in _EMPHASES:
            emphases = emphases | {_EMPHASES[node.type]}
        for child in node.children:
            self._add_inline(paragraph, child, emphases, link)

        if node.type in ("text", "code_inline", "softbreak", "hardbreak"):
            run = paragraph.add_run("\n" if node.type.endswith("break") else _NOT_XML.sub("", node.content))
            for emphasis in emphases:
                setattr(run.font, emphasis, True)
            if link is not None:
                run.font.underline = True
                run.font.color.rgb = RGBColor(0x0B, 0x57, 0xA4)
                link.append(run.element)

    def _add_picture(self, paragraph: Any, address: str, description: str) -> None:
        data = self._pictures.get(unquote(address))
        if not data:
            return
        file = io.BytesIO()
        with Image.open(io.BytesIO(data)) as image:
            on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
            on_white.convert("RGB").save(file, "JPEG", quality=85)
            scale = min(_TEXT_WIDTH_CM / image.width, _PICTURE_HEIGHT_CM / image.height, 1 / _PIXELS_A_CM)
            run = paragraph.add_run()
            run.add_picture(file, width=Cm(image.width * scale))
        run.element.xpath(".//wp:docPr")[0].set("descr", _NOT_XML.sub("", description))
        paragraph.paragraph_format.keep_with_next = True


def _element(tag: str, attributes: dict[str, str] | None = None) -> Any:
    return OxmlElement(tag, {qn(name): value for name, value in (attributes or {}).items()})
