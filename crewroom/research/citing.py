"""Checks any answer against its sources, sentence by sentence, and keeps its Markdown as it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from markdown_it import MarkdownIt
from pydantic import BaseModel

from crewroom.news.facts import missing_facts
from crewroom.news.facts.names import unknown_capitals
from crewroom.news.model import Article
from crewroom.news.passages import best_passage, closest, numbered, pick_passages, without_citations
from crewroom.news.verify import Claim, Findings, Proof
from crewroom.research.documents import Document
from crewroom.text import escape_markdown, key_words, one_line, sentences

DOUBTFUL = "(doubtful)"
_LIST_MARK = re.compile(r"(?:[\s>]*(?:[-+*]|\d{1,9}[.)])\s+(?:\[[ xX]\] )?|[\s>]+)*")
_LABEL = re.compile(r"\*\*[^*]{1,60}(?::\*\*|\*\*:) +|\w+ \d\d?: +")
_SENTENCE_END = re.compile(r"[.!?。！？][\"”’」)]?$")
_LINK = re.compile(r"https?://[^\s<>\"\]]*[\w/]")
_LIST_OF_SOURCES = re.compile(r"(?i)(sources?|references?|citations?):?")
_NUMBERED_ENTRY = re.compile(r"\[\^?\d+\]:? ")
_SMALL_COUNT = re.compile(r"(?<![\w$€£.,])(?:[1-9]|10)(?=[.):]?(?: (?!million|billion|percent)|$))")
_CLOSING_MARKS = re.compile(r"[*_]+(?= |$)")
_WORDS_OF_A_STATEMENT = 5
_TOKENS_OF_A_PROOF = 400


class CheckedSentence(BaseModel):
    """A sentence of the answer, and what came of it."""

    text: str
    verdict: Literal["supported", "doubtful", "removed"]
    evidence: str  # For a sentence that was removed, what the sources lack.
    source: str = ""
    url: str = ""


@dataclass
class Citer:
    """Goes through one answer. `every_name` is for a model that is no capable checker: see missing_facts."""

    documents: list[Document]
    every_name: bool
    checked: list[CheckedSentence] = field(default_factory=list)
    cited: list[Document] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._all_text = "\n".join(document.with_title for document in self.documents)
        self._links = {*(document.url for document in self.documents), *_LINK.findall(self._all_text)}
        self._proofs: dict[str, Proof] = {}
        self._findings = Findings([], [])
        self._parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("reference")

    def cite(self, answer: Any, check: Callable[[list[Proof]], Findings]) -> Any:
        """Text gets numbers and a list of sources. In a typed answer, the sentences are only marked or removed."""
        self._marked(answer)  # This first pass only gathers the sentences, so that the checker gets them all at once.
        self._findings = check(list(self._proofs.values()))
        self.checked.clear()
        self.cited.clear()
        return self._marked(answer)

    def _marked(self, answer: Any) -> Any:
        if not isinstance(answer, str):
            return self._in_fields(answer)
        text = self._in_markdown(answer, with_numbers=True)
        listed = [
            f"[{number}] " + ": ".join(filter(None, [escape_markdown(document.title), document.url]))
            for number, document in enumerate(self.cited, 1)
        ]
        return "\n".join([text, "", *listed]).strip()

    def _in_fields(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._in_fields(part) for name, part in value.items()}
        if isinstance(value, list):
            return [kept for kept in map(self._in_fields, value) if kept != ""]
        if isinstance(value, str) and _is_a_statement(value):
            return self._in_markdown(value, with_numbers=False)
        return value

    def _in_markdown(self, text: str, with_numbers: bool) -> str:
        lines: list[str | None] = list(re.split(r"\r\n?|\n", text))
        written = [line or "" for line in lines]
        is_in_a_table_body = False
        for token in self._parser.parse(text):
            start, end = token.map or (0, 0)
            if token.type in ("tbody_open", "tbody_close"):
                is_in_a_table_body = token.type == "tbody_open"
            elif token.type == "tr_open" and is_in_a_table_body:
                lines[start] = self._table_row(written[start], with_numbers)
            elif token.type in ("heading_open", "thead_open"):
                lines[start] = self._heading(written[start])
            elif token.type == "paragraph_open":
                lines[start:end] = [self._line(line, with_numbers) for line in written[start:end]]

        kept = [line for line in lines if line is not None]
        while kept and (not kept[-1].strip() or _LIST_OF_SOURCES.fullmatch(self._plain(kept[-1]).strip("# "))):
            kept.pop()  # The heading of the model's own list, which ours replaces.
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")

    def _line(self, line: str, with_numbers: bool) -> str | None:
        """A line of a paragraph or a list. None if nothing is left of it."""
        mark = _matched(_LIST_MARK, line)
        body = line.removeprefix(mark)
        if self._only_names_a_source(body):
            return None
        plain = self._plain(body)
        if plain.endswith((":", "：")):
            return None if self._objects_to(plain, "removed") else line
        if not mark.strip() and not _is_a_statement(plain):
            return self._heading(line)

        label = _matched(_LABEL, body)
        kept = filter(None, [self._sentence(one, with_numbers) for one in _whole_sentences(body.removeprefix(label))])
        text = " ".join(kept)
        if self._objects_to(self._plain(label), "removed"):
            label = ""
        return f"{mark}{label}{text}" if text else None

    def _heading(self, line: str) -> str:
        """A heading or a table's first row is never removed, as what follows needs it."""
        if not self._objects_to(self._plain(line).strip("#>| "), "doubtful"):
            return line
        return f"{line.rstrip('| ')} {DOUBTFUL}{' |' if line.rstrip().endswith('|') else ''}"

    def _objects_to(self, label: str, verdict: Literal["doubtful", "removed"]) -> bool:
        """Whether a heading or a label has a fact that the sources lack. Capitals and small counts are often none."""
        is_a_phrase = any(word.islower() and word not in ("and", "of", "the") for word in label.split())
        text = label if is_a_phrase and verdict == "removed" else label.lower()
        lacking = self._lacking(_SMALL_COUNT.sub("", self._without_known_links(text)))
        lacking = lacking or [
            f"the name {word}" for word in unknown_capitals(text, self._all_text)
        ]  # No checker reads it.
        if lacking:
            self.checked.append(CheckedSentence(text=label, verdict=verdict, evidence=_lacks(lacking)))
        return bool(lacking)

    def _table_row(self, line: str, with_numbers: bool) -> str | None:
        row = line.rstrip().removesuffix("|").rstrip()
        cells = [self._plain(cell) for cell in row.split("|") if cell.strip()]
        marks = self._marks_for(", ".join(cells), with_numbers)
        return None if marks is None else f"{row}{marks} |"

    def _sentence(self, written: str, with_numbers: bool) -> str | None:
        marks = self._marks_for(self._plain(written), with_numbers)
        return None if marks is None else written + marks

    def _marks_for(self, plain: str, with_numbers: bool) -> str | None:
        """What follows a sentence: its sources' numbers, and any doubt. None if it has to go."""
        text = self._without_known_links(plain)
        if not key_words(text):
            return ""
        if lacking := self._lacking(text):
            self.checked.append(CheckedSentence(text=plain, verdict="removed", evidence=_lacks(lacking)))
            return None

        used = self._documents_for(text)
        source = "\n".join(document.with_title for document in used)
        is_copied = not {text, text.partition(": ")[2]}.isdisjoint(sentences(source))  # Perhaps after a label.
        if not is_copied:
            self._proofs[text] = _proof(text, used)
        is_supported = is_copied or self._findings.supports(text, text)
        evidence = best_passage(text, source)
        verdict: Any = "supported" if is_supported else "doubtful"
        self.checked.append(
            CheckedSentence(text=text, verdict=verdict, evidence=evidence, source=used[0].title, url=used[0].url)
        )
        if not evidence and not is_supported:  # No source has anything to do with it.
            return f" {DOUBTFUL}"

        self.cited += [document for document in used if document not in self.cited]
        numbers = ", ".join(str(self.cited.index(document) + 1) for document in used)
        marks = f" [{numbers}]" if with_numbers else ""
        return marks if is_supported else f"{marks} {DOUBTFUL}"

    def _lacking(self, text: str) -> list[str]:
        return missing_facts(text, self._all_text, every_name=self.every_name)

    def _without_known_links(self, text: str) -> str:
        """The text without the sources' own links, because the checks take any link for an unsupported fact."""
        return one_line(_LINK.sub(lambda link: "" if link[0] in self._links else link[0], text))

    def _documents_for(self, sentence: str) -> list[Document]:
        """The one or two documents that have the sentence's evidence."""
        parts = [(document, text) for document in self.documents for text in sentences(document.with_title)]
        places = closest(sentence, [text for _document, text in parts])
        return list(dict.fromkeys(parts[place][0] for place in places)) or self.documents[:1]

    def _only_names_a_source(self, line: str) -> bool:
        names = {name for document in self.documents for name in (document.title, document.url) if name}
        rest = self._plain(line)
        for name in names:
            rest = rest.replace(name, "")
        if _NUMBERED_ENTRY.match(line) and not _SENTENCE_END.search(line.strip()):
            return True
        is_an_entry = line.startswith("[") or _LINK.search(line)
        return bool(is_an_entry) and not key_words(_LIST_OF_SOURCES.sub("", rest))

    def _plain(self, markdown: str) -> str:
        """The words of a line, and the address of each link."""
        parts = []
        for token in self._parser.parseInline(markdown)[0].children or []:
            parts.append(f" {token.attrs['href']} " if token.type == "link_open" else token.content)
        return without_citations("".join(parts))


def _proof(sentence: str, documents: list[Document]) -> Proof:
    # A file has no link, so each gets one that tells it from the other.
    articles = [
        Article(title=document.title, text=document.text, url=document.url or f"file:{number}")
        for number, document in enumerate(documents)
    ]
    passages = pick_passages(articles, sentence, _TOKENS_OF_A_PROOF, share_of_openings=0)
    return Proof(key=sentence, listing=numbered(passages, articles), claims=[Claim(text=sentence)])


def _whole_sentences(text: str) -> list[str]:
    """The sentences without the model's own numbers. Those inside one pair of marks, such as for bold, stay one."""
    whole: list[str] = []
    for sentence in sentences(without_citations(text)):
        if whole and (closing := _matched(_CLOSING_MARKS, sentence)):
            whole[-1] += closing
            sentence = sentence.removeprefix(closing).strip()
        previous = whole[-1] if whole else ""
        is_in_marks = any(previous.count(mark) % 2 for mark in ("**", "`"))
        is_in_a_link = previous.count("[") > previous.count("]")
        if is_in_marks or is_in_a_link:
            whole[-1] += f" {sentence}"
        else:
            whole.append(sentence)
    return list(filter(None, whole))


def _is_a_statement(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.strip())) or len(text.split()) >= _WORDS_OF_A_STATEMENT


def _matched(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _lacks(facts: list[str]) -> str:
    return f"The sources lack {', '.join(facts)}."
