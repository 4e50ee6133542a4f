"""The desk: an edition's preview, and beside it all that can be done to its stories."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from crewroom.desk import edits
from crewroom.desk.follow_ups import follow_up, follow_ups
from crewroom.desk.material import read_material
from crewroom.desk.versions import Versions
from crewroom.errors import CrewroomError, InputError
from crewroom.news.links import require_link
from crewroom.publish.drafts import find_draft
from crewroom.publish.looks import look_of_run
from crewroom.runs.queue import enqueue
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.chat.edition import offer_downloads
from crewroom.ui.chat.run_view import show_exchange
from crewroom.ui.edition import sheet
from crewroom.ui.publications.sending import show_sending
from crewroom.ui.visit import Visit, current_visit

_LONG_FIELDS = ("Summary", "Intro")


def show_desk(visit: Visit, run: StoredRun) -> None:
    st.set_page_config(layout="wide")
    _Desk(visit, run).show()


class _Desk:
    """One drawing of the desk. Its controls act on the version that it shows, so a stale tab overwrites nothing."""

    def __init__(self, visit: Visit, run: StoredRun) -> None:
        self._visit = visit
        self._run = run
        self._versions = Versions(load_settings(), run.id)
        self._version = self._versions.read()
        self._edition = self._version.edition
        self._draft = find_draft(visit.database, run.id)
        self._is_frozen = bool(self._draft and self._draft.letter)

    def show(self) -> None:
        self._show_toolbar()
        self._show_feedback()
        look = look_of_run(load_settings(), self._run.id)
        controls, preview = st.columns(2, gap="large")
        with preview, st.container(key="pinned"):
            with st.container(border=True):
                sheet.show("edition", self._edition, look)
            offer_downloads(self._edition, "desk", look)
        with controls:
            if self._visit.user.is_admin and self._draft:
                with st.container(border=True):
                    show_sending(self._visit, self._draft)
            if self._is_frozen:
                sheet.show("evidence", self._edition)
            else:
                self._show_editing()

    def _show_toolbar(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            query = {"run": self._run.id}
            st.button(
                "Back to the chat", icon=":material/arrow_back:", on_click=st.query_params.from_dict, args=[query]
            )
            undo = partial(self._versions.undo, self._version)
            self._button("Undo", "undo", undo, icon=":material/undo:", disabled=self._version.undo_to is None)
            regenerate = partial(self._ask, "Regenerate the stories")
            hint = "Stories that you edited or kept stay as they are."
            self._button("Regenerate", "regenerate", regenerate, help=hint)
            with st.popover(f"Version {self._version.number}", type="tertiary"):
                labels = ["As written", *self._versions.labels()]
                markup.note("\n".join(f"{number}. {label}" for number, label in enumerate(labels)))

    def _show_feedback(self) -> None:
        """Draw a refusal, or work that has not changed the edition, at the bottom, where it is always in view."""
        problem = st.session_state.pop("desk-problem", None)
        exchanges = follow_ups(self._visit.database, self._run.id)
        last = exchanges[-1] if exchanges else None
        exchange = last if last and self._needs_attention(last) else None
        if not (problem or exchange):
            return

        with st.bottom, st.container(key="desk-news"):
            if problem:
                markup.problem(problem)
            if exchange:
                show_exchange(self._visit, exchange)
            if not (last and last.is_active):
                closed = {"desk-closed": last.id if last else None}
                st.button("Close", type="tertiary", on_click=st.session_state.update, args=[closed])

    def _needs_attention(self, exchange: StoredRun) -> bool:
        """Whether a follow-up is at work, or ended without changing this version and was not closed."""
        if self._is_frozen:
            return False
        if exchange.is_active:
            return True
        is_about_this_version = exchange.inputs["version"] == self._version.number
        was_closed = st.session_state.get("desk-closed") == exchange.id
        return is_about_this_version and not was_closed and not self._versions.was_changed_by(exchange.id)

    def _show_editing(self) -> None:
        with st.expander("Title and intro"):
            fields = {"Title": self._edition.title, "Intro": self._edition.intro}
            self._form("opening", fields, "Save", partial(self._edit, edits.retitle))
        for index in range(len(self._edition.stories)):
            with st.container(border=True, key=f"story-{index + 1}"):
                self._show_story(index)
        if self._edition.runners_up:
            self._show_runners_up()
        self._form("link", {"A link to add": ""}, "Add the link", self._add_link)

    def _show_story(self, index: int) -> None:
        story = self._edition.stories[index]
        count = len(self._edition.stories)
        sheet.show("story_evidence", story, index + 1)

        with st.container(horizontal=True, gap="xsmall"):
            move = partial(self._edit, edits.move, index)
            self._button("Up", f"up-{index}", partial(move, index - 1), disabled=index == 0)
            self._button("Down", f"down-{index}", partial(move, index + 1), disabled=index == count - 1)
            label = "Release" if story.is_kept else "Keep"
            self._button(label, f"{label}-{index}", partial(self._edit, edits.keep, index, not story.is_kept))
            self._button("Drop", f"drop-{index}", partial(self._edit, edits.drop, [index]), disabled=count == 1)

        with st.expander("Edit, add a note, or have it rewritten"):
            fields = {"Headline": story.headline, "Summary": story.summary, "Note to readers": story.comment}
            if story.update:
                fields["What is new"] = story.update
            self._form(f"text-{index}", fields, "Save", partial(self._reword, index))
            self._form(f"again-{index}", {"Instruction": ""}, "Rewrite", partial(self._rewrite, index))

    def _show_runners_up(self) -> None:
        with st.expander(f"Runners-up and dropped stories ({len(self._edition.runners_up)})"):
            targets = [None, *range(len(self._edition.stories))]
            key = f"{self._run.id}-where-{len(targets)}"
            st.selectbox("Where", targets, format_func=_target_label, key=key)
            for index, story in enumerate(self._edition.runners_up):
                with st.container(horizontal=True, vertical_alignment="center"):
                    sheet.show("runner_up", story)
                    self._button("Bring in", f"in-{index}", partial(self._swap_in, index, key))

    # What the controls do

    def _edit(self, edit: Callable[..., edits.Edit], *arguments: object) -> None:
        """Apply one of the functions in `edits`, and save the outcome as the next version."""
        edition, label = edit(self._edition, *arguments)
        if edition != self._edition:
            self._versions.save(self._version, edition, label)

    def _ask(self, message: str) -> None:
        """Queue work that needs a model or a download, as if the message had been typed in the chat."""
        ticket = follow_up(load_settings(), self._run, self._version, message, self._visit.user)
        enqueue(self._visit.database, ticket)

    def _reword(self, index: int, headline: str, summary: str, comment: str, update: str = "") -> None:
        material = read_material(self._visit.database, self._run.id)
        sources = {link: report.text for link, report in material.reports.items()} if material else {}
        texts = {"headline": headline, "summary": summary, "comment": comment, "update": update}
        self._edit(edits.reword, index, texts, lambda link: sources.get(link, ""))

    def _rewrite(self, index: int, instruction: str) -> None:
        self._ask(f"Rewrite story {index + 1}: {instruction}")

    def _swap_in(self, runner_up: int, target_key: str) -> None:
        target = st.session_state[target_key]  # Read now: the click may come before the page has seen the choice.
        story = self._edition.runners_up[runner_up]
        self._edit(edits.swap_in, runner_up, target)
        if story.is_excerpt and self._run.model != "none":
            self._version = self._versions.read()
            self._rewrite(self._version.edition.stories.index(story), "summarise it")

    def _add_link(self, typed: str) -> None:
        try:
            link = require_link(typed.strip())
        except ValueError as error:
            raise InputError(f"{error}.") from None
        self._ask(f"Add {link}")

    # Widgets

    def _button(self, label: str, key: str, action: Callable[[], None], disabled: bool = False, **looks: Any) -> None:
        key = f"{self._run.id}-{key}"
        st.button(label, key=key, on_click=_perform, args=(action, {}), disabled=disabled or self._is_frozen, **looks)

    def _form(self, name: str, fields: dict[str, str], button: str, action: Callable[..., None]) -> None:
        """Draw a field for each label and text. `action` is called with what they then hold, in that order."""
        # A field's key changes with its text, so that typing in one form outlasts an edit made in another.
        keys = {label: f"{self._run.id}-{name}-{label}-{hash(text)}" for label, text in fields.items()}
        with st.form(f"{self._run.id}-{name}", border=False, clear_on_submit=not any(fields.values())):
            for label, text in fields.items():
                widget = st.text_area if label in _LONG_FIELDS else st.text_input
                widget(label, text, key=keys[label])
            st.form_submit_button(button, on_click=_perform, args=(action, keys))


def _perform(action: Callable[..., None], keys: dict[str, str]) -> None:
    """Call a control's action with its fields. A refusal is shown with what was typed, so that it is not lost."""
    typed = {label: st.session_state[key] for label, key in keys.items()}
    try:
        current_visit()  # The login may have ended since the page was drawn.
        action(*typed.values())
    except CrewroomError as error:
        lines = [f"{label}: {text}" for label, text in typed.items() if text]
        st.session_state["desk-problem"] = "\n".join([str(error), *lines])


def _target_label(index: int | None) -> str:
    return "At the end" if index is None else f"For story {index + 1}"
