"""Word files."""

import io
import random

import docx
from fakes import Reply, ferry_page
from PIL import Image
from scripted import newsroom, verdicts_on

import crewroom
from crewroom.desk.versions import Versions
from crewroom.settings import load_settings
from crewroom.text import escape_markdown
from crewroom.word import to_word


def opened(content):
    return docx.Document(io.BytesIO(content))


def rows_of(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_an_edition_has_headings_links_pictures_and_its_evidence(cli, model, found, web, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (800, 400), "teal").save(picture, "PNG")
    head = f'<meta property="og:image" content="{web.serve("/boat.png", Reply(picture.getvalue(), kind="image/png"))}">'
    links = found(ferry_page(0, head=head), ferry_page(1))
    model.script = newsroom(verify=lambda request: verdicts_on(request, lambda text: "22 minutes" not in text))
    run = crewroom.run("newsletter", topic="ferries", stories=2)
    versions = Versions(load_settings(), run.id)
    seen = versions.read()
    versions.save(
        seen, seen.edition.model_copy(update={"title": "Boats & <more>", "edited_opening": ["title"]}), "Title"
    )

    assert cli("show", run.id, "-o", "edition.docx").status == 0

    document = opened((tmp_path / "edition.docx").read_bytes())
    headings = [(one.style.name, one.text) for one in document.paragraphs if one.style.name.startswith("Heading")]
    stories = [("Heading 2", "New ferry for Ashby"), ("Heading 2", "New ferry for Brill")]
    assert headings == [("Heading 1", "Boats & <more>"), *stories, ("Heading 1", "Appendix: the evidence"), *stories]
    assert {link.url for one in document.paragraphs for link in one.hyperlinks} == set(links)
    assert len(document.inline_shapes) == 1
    opening, _ashby, brill = map(rows_of, document.tables)
    assert opening[1][:2] == ["Boats & <more>", "⚠ Edited, not checked"]
    assert [row[1] for row in brill[1:]] == ["Supported", "⚠ Doubtful"] and "The harbour of Brill opened" in brill[1][2]
    assert document.tables[2].cell(1, 2).paragraphs[0].hyperlinks[0].url == links[1]


def test_any_crews_markdown_and_table_are_saved_and_no_picture_of_a_models_is_fetched(cli, model, write, web, tmp_path):
    task = "{agent: a, description: d, expected_output: e, output_file: kept.docx}"
    write("crews/note.yaml", f"agents: {{a: {{role: r, goal: g, backstory: b}}}}\ntasks: {{note: {task}}}")
    model.says(
        f"## Plan\n\n- **One**\n  - Inner\n\n3. Three\n\n| A | B |\n|---|---|\n| 1 | =2 |\n\n![x]({web.url}/x.png)"
    )

    run_id = cli("run", "note", "-o", "note.docx", "--json").json["id"]
    cli("show", run_id, "--files", ".")

    for name in ("note.docx", "kept.docx"):
        document = opened((tmp_path / name).read_bytes())
        shown = [(one.style.name, one.text) for one in document.paragraphs[:4]]
        assert shown == [("Heading 2", "Plan"), ("List Bullet", "One"), ("List Bullet", "Inner"), ("List", "3. Three")]
        assert rows_of(document.tables[0]) == [["A", "B"], ["1", "=2"]]
    assert not web.requests


def test_escaped_text_comes_out_as_it_went_in():
    chance = random.Random(2)
    texts = ["".join(chance.choices("<>&*_|[]`#~\\a中ש", k=12)) for _ in range(200)]

    document = opened(to_word("\n\n".join(map(escape_markdown, texts)) + "\x00", "\x01"))

    assert [paragraph.text for paragraph in document.paragraphs] == texts
