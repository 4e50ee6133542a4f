"""The market report: a model's view, held to the findings that code made, and then those findings."""

from crewroom.news.facts import sound_sentences
from crewroom.text import join_sentences

_USUAL_RISKS = "Crypto prices can fall fast, and indicators describe only the past."


def write_report(
    title: str, findings: dict[str, list[str | None]], links: list[str], view: dict[str, str], fallback_reason: str
) -> str:
    """The report as Markdown. A sentence of the view that has a figure which the findings lack is left out."""
    sections = {heading: "\n".join(filter(None, parts)) for heading, parts in findings.items()}
    source = "\n".join([title, *sections, *sections.values()])
    reasons = join_sentences(sound_sentences(view.get("reasons", ""), source, every_name=True))
    risks = join_sentences(sound_sentences(view.get("risks", ""), source, every_name=True))

    paragraphs = [f"## {title}"]
    if reasons:
        paragraphs.append(f"Stance: {view['stance']}. {reasons}")
    else:
        paragraphs.append(f"No stance, because {fallback_reason or 'the data does not support the reasons given'}.")
    paragraphs.append(f"Risks: {risks or _USUAL_RISKS}")

    paragraphs += [f"### {heading}\n{text}" for heading, text in sections.items()]
    if links:
        paragraphs.append("\n".join(["### Headlines", *(f"- {link}" for link in links)]))
    paragraphs.append("This is not financial advice.")
    return "\n\n".join(filter(None, paragraphs))
