"""How an edition is to be written: its language, tone, audience and length."""

from statistics import mode
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from crewroom.news.articles import Report
from crewroom.news.edition.languages import code_of, code_of_topic, name_of
from crewroom.news.passages import brief

Length = Annotated[Literal["short", "medium", "long"], BeforeValidator(lambda given: str(given).lower())]
_SENTENCES = {"short": "one short sentence", "medium": "two or three short sentences", "long": "four or five sentences"}


class Voice(BaseModel):
    language: str
    tone: str = ""
    audience: str = ""
    length: Length = "medium"

    @classmethod
    def for_edition(cls, topic: str, reports: list[Report], language: str, **manner: Any) -> "Voice":
        chosen = language or code_of_topic(topic)
        return cls(language=chosen or mode(code_of(report.text) for report in reports), **manner)

    def briefed(self, report: Report, model_is_local: bool) -> Report:
        """A small model is quicker and more exact when it is given little, and it garbles numbers in translation."""
        own = code_of(report.text)
        is_translated = own != self.language and not model_is_local
        text = brief(report, 250 if model_is_local else 800)
        text = f"{report.update} {text.replace(report.update, '')}" if report.update else text
        language = name_of(self.language if is_translated else own)
        return report.model_copy(update={"brief": text, "language": language, "is_translated": is_translated})

    def notes(self, reports: list[Report]) -> list[str]:
        others = sorted({report.language for report in reports} - {name_of(self.language)})
        kept = f"A model on this machine does not translate, so stories keep their sources' {' and '.join(others)}."
        translated = "In translated stories only the numbers are checked."
        return [kept] * bool(others) + [translated] * any(report.is_translated for report in reports)

    def for_prompts(self) -> dict[str, str]:
        manner = f" Keep the tone {self.tone}." * bool(self.tone) + f" Write for {self.audience}." * bool(self.audience)
        return {
            "language": name_of(self.language),
            "code": self.language,
            "size": _SENTENCES[self.length],
            "manner": manner,
        }
