"""Markdown from models and pages: rendered, and harmless."""

import random

import lxml.html
import pytest
from markdown_it import MarkdownIt

from crewroom.markdown import to_html, to_page, to_safe_markdown
from crewroom.toolkit.results import as_markdown

CODE = '```python\nif a < b and c:\n\n    print("*x* <b> $1 \\n")\n```'
PIECES = [
    *["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<", ">", "<!--", "<div>", "&lt;", "&#60;", "&"],
    *["![a](https://pictures.example/a.png)", "![a](x.png)", "[a](javascript:alert(1))", "<javascript:alert(1)>"],
    *["[a](JaVa&#x73;cript:1)", "[a](data:text/html,x)", "[a]", "[a]: https://pictures.example/a.png", "[a]: x:y"],
    *["!", "[", "]", "(", ")", "(https://example.org)", "https://example.org/a_b", "\\", "`", "``", "```", "~~~", "~~"],
    *["\n", "\n", "\n\n", " ", "    ", "\t", "# ", "- ", "1. ", "> ", "*", "**", "_", "|", "| a |\n|-|\n", "===", '"'],
    *["word", "$4", "\x00", "\r", "明天"],
]


def hazards(page):
    """Whatever in the HTML would run, load or lead to something other than a web page."""
    elements = list(lxml.html.fragment_fromstring(page, create_parent="main").iter())
    links = [element.get("href") for element in elements if element.tag == "a"]
    tags = [element.tag for element in elements if element.tag in ("script", "img", "div")]
    return tags + [link for link in links if not link.lower().startswith(("http:", "https:", "mailto:"))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## This week", "<h2>This week</h2>"),
        ("- **Varn** opened", "<li><strong>Varn</strong> opened</li>"),
        ("3. third", '<ol start="3">'),
        ("| a |\n|--:|\n| 1 |", '<td style="text-align:right">1</td>'),
        ("```\n<b> *x*\n  y", "<pre><code>&lt;b&gt; *x*\n  y"),
        ("one\ntwo", "one<br>\ntwo"),
        ("From $4 to $6 :smile:", "<p>From $4 to $6 :smile:</p>"),
        ("<b onclick=x>now</b>", "&lt;b onclick=x&gt;now&lt;/b&gt;"),
        ("[go](javascript:alert(1)) [out](/logout)", "<p>[go](javascript:alert(1)) [out](/logout)</p>"),
        ("![A map](https://example.org/a.png)", '<p><a href="https://example.org/a.png"'),
        ("[![A map](https://example.org/a.png)](https://example.org)", 'noreferrer">A map</a></p>'),
        ("[1]: https://example.org/a", '[1]: <a href="https://example.org/a"'),
        ("[here]()", "<p>here</p>"),
        ("See notes.md", "<p>See notes.md</p>"),
    ],
)
def test_markdown_as_html(text, expected):
    assert expected in to_html(text)


def test_a_page_escapes_its_title():
    assert "<title>&lt;/title&gt;{x}</title>" in to_page("Hello", "</title>{x}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"## Title\n\n- **a** [1]\n- b\n\n{CODE}", f"## Title\n\n- **a** [1]\n- b\n\n{CODE}"),
        ("```sh\nls <a>", "```sh\nls <a>\n```"),
        ("Fog <b>soon</b>, `<b>`", "Fog &lt;b&gt;soon&lt;/b&gt;, `<b>`"),
        ("![A map](https://example.org/a.png)", "[A map](https://example.org/a.png)"),
        ("one\ntwo", "one  \ntwo"),
        ("See https://example.org/a_b", "See <https://example.org/a_b>"),
    ],
)
def test_exported_markdown(text, expected):
    assert to_safe_markdown(text) == expected


def test_no_mix_of_marks_gives_html_a_picture_or_a_script_link():
    trusting_viewer = MarkdownIt("commonmark").enable("table")
    trusting_viewer.validateLink = lambda _url: True
    generator = random.Random(1)

    for _ in range(400):
        text = "".join(generator.choices(PIECES, k=12))

        assert hazards(to_html(text)) == [], text
        assert hazards(trusting_viewer.render(to_safe_markdown(text))) == [], text


@pytest.mark.parametrize(
    "url", ["https://en.wikipedia.org/wiki/Isle_of_Wight", "https://x.org/~a/Mercury_(planet)?a=*"]
)
def test_a_link_in_a_cell_stays_intact(url):
    table = as_markdown([{"page": f"See {url}."}])

    assert f'href="{url}"' in to_html(table) and f'href="{url}"' in to_html(to_safe_markdown(table))
