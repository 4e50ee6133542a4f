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
from crewroom.runs.queue import enqueue
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.messages import offer_downloads
from crewroom.ui.run_view import show_exchange
from crewroom.ui.sending import show_sending
from crewroom.ui.visit import Visit, current_visit


def show_desk(visit: Visit, run: StoredRun) -> None:
    st.set_page_config(layout="wide")
    _Desk(visit, run).show()


class _Desk:
    """Each control acts on the version that it was drawn with, so a stale tab is refused and overwrites nothing."""

    def __init__(self, visit: Visit, run: StoredRun) -> None:
        self._visit, self._run = visit, run
        self._versions = Versions(load_settings(), run.id)
        self._seen = self._versions.read()
        self._edition = self._seen.edition
        self._draft = find_draft(visit.database, run.id)
        self._is_frozen = bool(self._draft and self._draft.letter)

    def show(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                "Back to the chat",
                icon=":material/arrow_back:",
                on_click=st.query_params.from_dict,
                args=[{"run": self._run.id}],
            )
            undo = partial(self._versions.undo, self._seen)
            self._button("Undo", "undo", undo, icon=":material/undo:", disabled=self._seen.undo_to is None)
            regenerate = partial(self._ask, "Regenerate the stories")
            self._button(
                "Regenerate", "regenerate", regenerate, help="Stories that you edited or kept stay as they are."
            )
            with st.popover(f"Version {self._seen.number}", type="tertiary"):
                labels = enumerate(["As written", *self._versions.labels()])
                markup.show("note", "\n".join(f"{number}. {label}" for number, label in labels))
        self._show_news()
        controls, preview = st.columns(2, gap="large")
        with preview, st.container(key="pinned"):
            with st.container(border=True):
                markup.show("edition", self._edition)
            offer_downloads(self._edition, "desk")
        with controls:
            if self._visit.user.is_admin and self._draft:
                with st.container(border=True):
                    show_sending(self._visit, self._draft)
            if self._is_frozen:
                markup.show("evidence", self._edition)
                return
            with st.expander("Title and intro"):
                fields = {"Title": self._edition.title, "Intro": self._edition.intro}
                self._form("opening", fields, "Save", lambda *texts: self._edit(edits.retitle, *texts))
            for place in range(len(self._edition.stories)):
                with st.container(border=True, key=f"story-{place + 1}"):
                    self._show_story(place)
            self._show_runners_up()
            self._form("link", {"A link to add": ""}, "Add the link", lambda link: self._ask(f"Add {_link(link)}"))

    def _show_news(self) -> None:
        """A refusal, or work that has not changed the edition: in view, wherever the control was that led to it."""
        problem = st.session_state.pop("desk-problem", None)
        last = next(reversed(follow_ups(self._visit.database, self._run.id)), None)
        if not (problem or (last and self._is_news(last))):
            return
        with st.bottom, st.container(key="desk-news"):
            if problem:
                markup.problem(problem)
            if last and self._is_news(last):
                show_exchange(self._visit, last)
            if not (last and last.is_active):
                st.button("Close", type="tertiary", on_click=st.session_state.update, args=[{"read": last and last.id}])

    def _is_news(self, exchange: StoredRun) -> bool:
        is_unread = exchange.inputs["version"] == self._seen.number and st.session_state.get("read") != exchange.id
        return not self._is_frozen and (
            exchange.is_active or (is_unread and not self._versions.was_changed_by(exchange.id))
        )

    def _show_story(self, place: int) -> None:
        story, last = self._edition.stories[place], len(self._edition.stories) - 1
        markup.show("story_evidence", story, place + 1)
        with st.container(horizontal=True, gap="xsmall"):
            for label, edit, argument, is_off in [
                ("Up", edits.move, place - 1, place == 0),
                ("Down", edits.move, place + 1, place == last),
                ("Release" if story.is_kept else "Keep", edits.keep, not story.is_kept, False),
            ]:
                self._button(label, f"{label}-{place}", partial(self._edit, edit, place, argument), disabled=is_off)
            self._button("Drop", f"drop-{place}", partial(self._edit, edits.drop, [place]), disabled=not last)
        with st.expander("Edit, add a note, or have it rewritten"):
            fields = {"Headline": story.headline, "Summary": story.summary, "Note to readers": story.comment}
            fields |= {"What is new": story.update} if story.update else {}
            self._form(f"text-{place}", fields, "Save", partial(self._reword, place))
            rewrite = f"Rewrite story {place + 1}: "
            self._form(f"again-{place}", {"Instruction": ""}, "Rewrite", lambda how: self._ask(rewrite + how))

    def _show_runners_up(self) -> None:
        if not self._edition.runners_up:
            return
        with st.expander(f"Runners-up and dropped stories ({len(self._edition.runners_up)})"):
            places = [None, *range(len(self._edition.stories))]
            place = st.selectbox(
                "Where", places, format_func=lambda place: "At the end" if place is None else f"For story {place + 1}"
            )
            for number, story in enumerate(self._edition.runners_up):
                with st.container(horizontal=True, vertical_alignment="center"):
                    markup.show("runner_up", story)
                    self._button("Bring in", f"in-{number}", partial(self._swap_in, number, place))

    def _swap_in(self, number: int, place: int | None) -> None:
        story = self._edition.runners_up[number]
        self._edit(edits.swap_in, number, place)
        if story.is_excerpt and self._run.model != "none":
            self._seen = self._versions.read()
            self._ask(f"Rewrite story {self._seen.edition.stories.index(story) + 1}: summarise it")

    def _reword(self, place: int, headline: str, summary: str, comment: str, update: str = "") -> None:
        material = read_material(self._visit.database, self._run.id)
        sources = {link: report.text for link, report in material.reports.items()} if material else {}
        texts = {"headline": headline, "summary": summary, "comment": comment, "update": update}
        self._edit(edits.reword, place, texts, lambda link: sources.get(link, ""))

    def _edit(self, edit: Callable[..., edits.Edit], *arguments: object) -> None:
        edition, label = edit(self._edition, *arguments)
        if edition != self._edition:
            self._versions.save(self._seen, edition, label)

    def _ask(self, message: str) -> None:
        enqueue(self._visit.database, follow_up(load_settings(), self._run, self._seen, message, self._visit.user))

    def _button(self, label: str, key: str, act: Callable[[], None], **looks: Any) -> None:
        looks["disabled"] = looks.get("disabled", False) or self._is_frozen
        st.button(label, key=f"{self._run.id}-{key}", on_click=_explaining, args=(act, {}), **looks)

    def _form(self, name: str, fields: dict[str, str], label: str, act: Callable[..., None]) -> None:
        # A field's key changes with its text, so that typing in one form outlasts an edit made in another.
        keys = {field: f"{self._run.id}-{name}-{field}-{hash(text)}" for field, text in fields.items()}
        with st.form(f"{self._run.id}-{name}", border=False, clear_on_submit=not any(fields.values())):
            for field, text in fields.items():
                (st.text_area if field in ("Summary", "Intro") else st.text_input)(field, text, key=keys[field])
            st.form_submit_button(label, on_click=_explaining, args=(act, keys))


def _explaining(act: Callable[..., None], keys: dict[str, str]) -> None:
    """What was typed is shown with a refusal, so that it is not lost."""
    typed = {field: st.session_state[key] for field, key in keys.items()}
    try:
        current_visit()  # The login may have ended since the page was drawn.
        act(*typed.values())
    except CrewroomError as error:
        st.session_state["desk-problem"] = str(error) + "".join(f"\n{k}: {text}" for k, text in typed.items() if text)


def _link(typed: str) -> str:
    try:
        return require_link(typed.strip())
    except ValueError as error:
        raise InputError(f"{error}.") from None
