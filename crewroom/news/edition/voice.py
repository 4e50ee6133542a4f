"""How an edition is to be written: its language, tone, audience and length."""

from statistics import mode
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from crewroom.news.edition.briefing import choose_passages, numbered, numbers_by_outlet
from crewroom.news.edition.languages import code_of_topic, name_of
from crewroom.news.edition.writing import WHY_IT_MATTERS
from crewroom.news.language import code_of
from crewroom.news.model import Passage, Report

Length = Annotated[Literal["short", "medium", "long"], BeforeValidator(lambda given: str(given).lower())]
_SENTENCES = {"short": "one short sentence", "medium": "two or three short sentences", "long": "four or five sentences"}
_BRIEF_TOKENS = 800  # Of the passages that a story is written from.
_LOCAL_BRIEF_TOKENS = {"short": 170, "medium": 170, "long": 250}
_TOKENS_FOR_MORE_OUTLETS = 80
_TOKENS_FOR_ONE_LINE = 150
# A small model follows an example, and hardly any instruction. With the number first, it keeps to that passage.
_EXAMPLE = """
For example, from these passages:
[1] The city of Orlan will close its old harbour bridge in May, the mayor said on Tuesday after a long meeting.
[2] Engineers have inspected the bridge every spring for many years.
[3] Repairs, which the council put off twice, could cost $4 million, according to a report.
[4] Shop owners fear that the closure may halve their trade, and they have asked for help.
a good answer is:
{"headline": "Orlan to close its old harbour bridge", "summary": "[1] Orlan will close its old harbour bridge in May, \
the mayor said. [3] Repairs could cost $4 million, according to a report. Why it matters: [4] Shop owners fear that \
the closure may halve their trade."}
"""
_GENRES = {
    "opinion": "It is an opinion piece: say that its author argues this, and give no view as a fact.",
    "review": "It is a review: give its judgements as the reviewer's.",
    "advertising": "It is advertising: give its claims as the advertiser's.",
}


class Voice(BaseModel):
    """How an edition is to be written. `language` is a code, and empty until it is asked for or worked out."""

    language: str
    tone: str = ""
    audience: str = ""
    length: Length = "medium"
    why_it_matters: bool = False

    def with_language_for(self, topic: str, reports: list[Report]) -> "Voice":
        """This voice, in the language asked for, or else the topic's, or else that of most reports."""
        language = self.language or code_of_topic(topic) or mode(code_of(report.text) for report in reports)
        return self.model_copy(update={"language": language})

    def briefed(self, report: Report, model_is_local: bool) -> Report:
        """The report with what its writer is given: a brief, and the language to write in.

        A small model is quicker and more exact when it is given little, and it garbles numbers in translation.
        """
        tokens = _LOCAL_BRIEF_TOKENS[self.length] if model_is_local else _BRIEF_TOKENS
        if report.style == "brief":
            passages = choose_passages(report.model_copy(update={"others": []}), _TOKENS_FOR_ONE_LINE)
        else:
            passages = choose_passages(report, tokens + _TOKENS_FOR_MORE_OUTLETS if report.others else tokens)

        own_language = code_of(report.text)
        is_translated = own_language != self.language and not model_is_local
        language = name_of(self.language if is_translated else own_language)
        return report.model_copy(
            update={
                "passages": passages,
                "brief": numbered(passages),
                "example": self._example() if model_is_local else "",
                "instructions": self._instructions(report, passages, model_is_local),
                "language": language,
                "is_translated": is_translated,
            }
        )

    def _example(self) -> str:
        return _EXAMPLE if self.why_it_matters else _EXAMPLE.replace(f"{WHY_IT_MATTERS} ", "")

    def _instructions(self, report: Report, passages: list[Passage], model_is_local: bool) -> str:
        outlets = numbers_by_outlet(passages)
        if report.style == "brief" or self.length == "short":
            parts = ["The summary is one short sentence."]
        elif len(outlets) > 1:
            size = _SENTENCES["long"] if self.length == "long" else f"{len(outlets)} short sentences"
            ranges = [f"one from passage {' or '.join(map(str, numbers))}" for numbers in outlets]
            parts = [f"The summary is {size}: {', then '.join(ranges)}."]
        elif model_is_local and self.length == "medium":  # Given the choice, it writes three long ones.
            parts = ["The summary is two short sentences."]
        else:
            parts = [f"The summary is {_SENTENCES[self.length]}."]

        if report.genre in _GENRES:
            parts.append(_GENRES[report.genre])
        if self.why_it_matters and report.style == "full":  # A small model forgets this if it comes any earlier.
            parts.append(f'If a passage says why this matters, end with "{WHY_IT_MATTERS}" and one sentence from it.')
        return " ".join(parts)

    def notes(self, reports: list[Report]) -> list[str]:
        """What the editor should know about the languages of the briefed reports."""
        notes = []
        other_languages = {report.language for report in reports} - {name_of(self.language)}
        if other_languages:
            names = " and ".join(sorted(other_languages))
            notes.append(f"A model on this machine does not translate, so stories keep their sources' {names}.")
        if any(report.is_translated for report in reports):
            notes.append("In translated stories, numbers and names are checked. The wording is not checked.")
        return notes

    def for_prompts(self) -> dict[str, str]:
        """The voice in words that a crew file's prompts can use."""
        manner = ""
        if self.tone:
            manner += f" Keep the tone {self.tone}."
        if self.audience:
            manner += f" Write for {self.audience}."
        return {
            "language": name_of(self.language),
            "code": self.language,
            "size": _SENTENCES[self.length],
            "manner": manner,
        }
