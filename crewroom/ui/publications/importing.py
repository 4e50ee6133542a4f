"""Adding and unsubscribing people, typed or from a file. A file is previewed before anyone is added."""

from collections import Counter

import streamlit as st

from crewroom.publish.lists import ANY, Answers, addresses_to_remove, read_list
from crewroom.publish.subscribers import Subscribers
from crewroom.ui import markup
from crewroom.uploads import File

_PEOPLE_PREVIEWED = 20
_MOST_CHOICES = 1000  # Of one column.
_LABELS = {"": "(empty)", ANY: "(anything but empty)"}
_NONE = "None of these: mail them all"


def ask_for_changes(subscribers: Subscribers, key: str) -> None:
    with st.form(f"{key}-form", clear_on_submit=True):
        typed = st.text_area("Addresses, one on each line")
        uploaded = st.file_uploader("Or a CSV, XLSX or text file")
        with st.container(horizontal=True):
            is_adding = st.form_submit_button("Add", type="primary")
            is_removing = st.form_submit_button("Unsubscribe these", key=f"{key}-remove")

    files = []
    if typed.strip() or not uploaded:
        files.append(File("The list", typed.encode()))
    if uploaded:
        files.append(File(uploaded.name, uploaded.getvalue()))
    if is_removing:
        markup.text(subscribers.remove({address for file in files for address in addresses_to_remove(*file)}))
    elif is_adding:
        lists = [read_list(*file) for file in files]  # Both first, so that nothing is added if either is refused.
        if uploaded or lists[0].questions:
            st.session_state[key] = files
        else:
            markup.text(subscribers.import_list(lists[0]))

    if report := st.session_state.pop(f"{key}-report", None):
        markup.text(report)
    if waiting := st.session_state.get(key):
        with st.container(border=True):
            _preview(subscribers, waiting, key)


def _preview(subscribers: Subscribers, waiting: list[File], key: str) -> None:
    file = waiting[0]
    questions = read_list(*file).questions
    imported = read_list(*file, _ask(questions, f"{key}-{hash(file)}") if questions else {})
    if not imported.questions:
        mailed, left_out = subscribers.preview(imported)
        markup.text(f"From {file.name}, {len(mailed):,} will be mailed: {_some_of(mailed)}")
        markup.note(f"{len(left_out):,} will not: {_some_of(left_out)}")
        if imported.rejected:
            markup.warning(f"{len(imported.rejected):,} rows are left out: {_some_of(imported.rejected)}")

    with st.container(horizontal=True):
        if st.button("Import", key=f"{key}-import", type="primary", disabled=bool(imported.questions)):
            st.session_state[f"{key}-report"] = subscribers.import_list(imported)
            waiting.pop(0)
            st.rerun()
        st.button("Cancel", key=f"{key}-cancel", on_click=waiting.clear)


def _ask(questions: dict[str, Counter[str]], key: str) -> Answers:
    """Ask one question about all the columns that are not known."""
    choices = {}
    for heading, counts in questions.items():
        markup.note(f"{heading}: {_some_of([_LABELS.get(value, value) for value, _count in counts.most_common()])}")
        for value, count in [(ANY, counts.total() - counts[""]), *counts.most_common(_MOST_CHOICES)]:
            choices[f"{heading}: {_LABELS.get(value, value)} ({count:,})"] = (heading, value)
    chosen = st.multiselect("Which of these mean that a person is not to be mailed?", [_NONE, *choices], key=key)

    answers: dict[str, list[str]] = {ANY: []} if chosen else {}
    for heading, value in (choices[label] for label in chosen if label != _NONE):
        answers.setdefault(heading, []).append(value)
    return answers


def _some_of(entries: list[str]) -> str:
    rest = " …" if len(entries) > _PEOPLE_PREVIEWED else ""
    return (", ".join(entries[:_PEOPLE_PREVIEWED]) or "nobody") + rest
