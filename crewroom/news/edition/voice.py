"""How an edition is to be written: its language, tone, audience and length."""

from statistics import mode
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from crewroom.news.articles import Report
from crewroom.news.edition.languages import code_of, code_of_topic, name_of
from crewroom.news.passages import brief

Length = Annotated[Literal["short", "medium", "long"], BeforeValidator(lambda given: str(given).lower())]
_SENTENCES = {"short": "one short sentence", "medium": "two or three short sentences", "long": "four or five sentences"}
_BRIEF_TOKENS = 800
_LOCAL_BRIEF_TOKENS = 250


class Voice(BaseModel):
    """How an edition is to be written. `language` is a code, and empty until it is asked for or worked out."""

    language: str
    tone: str = ""
    audience: str = ""
    length: Length = "medium"

    def with_language_for(self, topic: str, reports: list[Report]) -> "Voice":
        """This voice, in the language asked for, or else the topic's, or else that of most reports."""
        language = self.language or code_of_topic(topic) or mode(code_of(report.text) for report in reports)
        return self.model_copy(update={"language": language})

    def briefed(self, report: Report, model_is_local: bool) -> Report:
        """The report with what its writer is given: a brief, and the language to write in.

        A small model is quicker and more exact when it is given little, and it garbles numbers in translation.
        """
        text = brief(report, _LOCAL_BRIEF_TOKENS if model_is_local else _BRIEF_TOKENS)
        if report.update:
            text = f"{report.update} {text.replace(report.update, '')}"

        own_language = code_of(report.text)
        is_translated = own_language != self.language and not model_is_local
        language = name_of(self.language if is_translated else own_language)
        return report.model_copy(update={"brief": text, "language": language, "is_translated": is_translated})

    def notes(self, reports: list[Report]) -> list[str]:
        """What the editor should know about the languages of the briefed reports."""
        notes = []
        other_languages = {report.language for report in reports} - {name_of(self.language)}
        if other_languages:
            names = " and ".join(sorted(other_languages))
            notes.append(f"A model on this machine does not translate, so stories keep their sources' {names}.")
        if any(report.is_translated for report in reports):
            notes.append("In translated stories only the numbers are checked.")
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
