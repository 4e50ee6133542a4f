"""Whether an article is news, or something else. Only the publisher's own label counts."""

import re
from urllib.parse import unquote, urlsplit

from crewroom.news.model import Genre
from crewroom.news.read.metadata import Metadata, as_list, types_of
from crewroom.text import fold

_TYPES: dict[str, Genre] = {
    "AdvertiserContentArticle": "advertising",
    "SatiricalArticle": "satire",
    "OpinionNewsArticle": "opinion",
    "ReviewNewsArticle": "review",
    "CriticReview": "review",
    "Review": "review",
}
# Names of sections. Left out are those with a second meaning, such as "editorial", "test" and "tribune".
_SECTIONS: dict[Genre, str] = {
    "satire": "satire, satira, sátira, parody, сатира",
    "advertising": """sponsored, sponsored content, sponsored post, advertorial, paid post, paid content,
        partner content, anzeige, publireportage, contenu sponsorisé, contenido patrocinado, publirreportaje,
        conteúdo patrocinado, publieditorial, contenuto sponsorizzato, gesponsord, artykuł sponsorowany,
        на правах рекламы, партнерский материал, 記事広告""",
    "press release": "press release, press releases, news release, pressemitteilung, communiqué de presse",
    "opinion": """opinion, opinions, op ed, column, columns, columnists, commentary, commentisfree, editorials,
        meinung, kommentar, kolumne, gastbeitrag, leitartikel, édito, opinione, opinioni, editoriale, opinião, colunas,
        opinie, felieton, debatt, ledare, мнение, мнения, колонка, 社説, 社论, 社論,
        オピニオン, コラム, 사설, 칼럼, 오피니언""",
    "review": """review, reviews, rezension, testbericht, filmkritik, reseña, recensione, recensioni, resenha, recensie,
        recenzja, рецензия, レビュー, 评测, 리뷰""",
}
_LABELS = {fold(label.strip()): genre for genre, labels in _SECTIONS.items() for label in labels.split(",")}
_TITLE_SEPARATOR = re.compile(r"[|:：｜\[\]【】]| [–—-] ")
_SPONSOR = re.compile(r"(?i)(by )?(sponsored|paid for by|paid (post|content))\b")
_REVIEW_OF = re.compile(r"(?i)\w review(:| [|–—-] |$)")
_FIRST_PERSON = re.compile(r"(?m)^[^\"“\n]*\b(I|[Mm]y)\b")  # In a paragraph, before any quotation.


def genre_of(metadata: Metadata, url: str, titles: list[str], shown: list[str], text: str) -> Genre:
    """`titles` are the forms of the title, and `shown` are the labels beside the headline."""
    found = {_TYPES.get(name) for node in metadata.articles for name in types_of(node)}
    if metadata.tag("article:opinion").lower() == "true":
        found.add("opinion")
    if metadata.article.get("sponsor") or metadata.tag("article:sponsor") or any(map(_SPONSOR.match, shown)):
        found.add("advertising")

    labels = [part for line in shown for part in _TITLE_SEPARATOR.split(line)]
    labels += [metadata.tag("article:section"), *map(str, as_list(metadata.article.get("articleSection")))]
    labels += unquote(urlsplit(url).path).strip("/").split("/")[:-1]
    for title in titles:
        parts = _TITLE_SEPARATOR.split(title.lstrip("[【"))
        if len(parts) > 1:
            labels += [parts[0], parts[-1]]
    found |= {_LABELS.get(fold(label).replace("-", " ").strip()) for label in labels}
    # "Spending review: taxes to rise" is a report, and has no "I".
    if any(_REVIEW_OF.search(title) for title in titles) and len(_FIRST_PERSON.findall(text)) > 2:
        found.add("review")
    if "ClaimReview" in metadata.types:
        return "fact check"
    return next((genre for genre in _SECTIONS if genre in found), "news")
