"""The forms that make a publication and change its settings."""

import re
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.errors import CrewroomError, InputError
from crewroom.publish.hand_off import SERVICES, Account
from crewroom.publish.management import change_publication, create_publication
from crewroom.publish.publications import HandOff, Publication
from crewroom.settings import load_settings, save_key, save_variables
from crewroom.ui import markup
from crewroom.ui.inputs import input_field, inputs_form
from crewroom.ui.look_form import ask_for_publication_look
from crewroom.ui.visit import server_database
from crewroom.ui.widgets import note_overrides, number_field
from crewroom.workspace import crew_files

_TEXT_FIELDS = {
    "title": "Title",
    "description": "Description, for readers' pages",
    "sender": "Sender, as Name <address>",
    "postal_address": "Postal address, for the footer",
    "owner": "Owner's address, for notices",
    "reply_to": "Reply-to address",
    "subject": "Subject, with {publication}, {title} or {date}",
}
_SWITCHES = {"archive": "A public archive and feed", "signup": "A public sign-up form"}
_APPROVALS = ["required", "automatic"]
_USUAL_SCHEDULES = {
    "0 7 * * MON": "Mondays at 7:00",
    "0 16 * * FRI": "Fridays at 16:00",
    "0 7 * * MON-FRI": "Weekdays at 7:00",
    "0 7 * * *": "Every day at 7:00",
    "0 7 1 * *": "The first of the month at 7:00",
}


def ask_for_new_publication() -> None:
    crews = list(crew_files())
    with st.form("new-publication", border=False):
        title = st.text_input("Title", placeholder="Orbit Weekly").strip()
        example = "space, or the link of a feed"
        about = st.text_input("What it is about", placeholder=example, help="The crew's first input.").strip()
        crew = st.selectbox("Crew", crews, crews.index("newsletter"))
        if not st.form_submit_button("Create", type="primary"):
            return

        first_input = next(iter(load_listed_crew(crew).spec.inputs), None)
        if not title or (first_input and not about):
            markup.problem("Give it a title, and say what it is about.")
            return
        inputs = {first_input: about} if first_input else {}
        st.query_params["publication"] = create_publication(server_database(), title, crew, inputs).name
        st.rerun()


def ask_for_settings(publication: Publication) -> None:
    crew = load_listed_crew(publication.spec.crew)
    # The text that the form was last drawn from, so that saving cannot undo a change made elsewhere since.
    opened_key = f"opened-{publication.name}"
    as_opened = st.session_state.get(opened_key, publication.text)
    st.session_state[opened_key] = publication.text

    with inputs_form(f"publication-{publication.name}", crew.spec):
        values, url, key = _show_fields(publication, crew)
        is_submitted = st.form_submit_button("Save", type="primary")
    if is_submitted:
        resolve_inputs(crew.spec, crew.toolbox, values["inputs"], may_read_files=True)  # Refuses a bad one.
        if url or key:
            _save_login(values["hand_off"], url, key)
        st.session_state[opened_key] = _save(publication, as_opened, values).text
        st.session_state["publication-saved"] = True
        st.session_state["key-is-new"] = bool(url or key)
        st.session_state["saves"] = st.session_state.get("saves", 0) + 1
        st.rerun()

    if st.session_state.pop("publication-saved", False):
        st.toast("Saved.")
    is_new = st.session_state.pop("key-is-new", False)
    if publication.spec.hand_off and (st.button("Test the key", key=f"test-key-{publication.name}") or is_new):
        account = Account(load_settings(), publication.spec.hand_off)
        try:
            markup.note(f"{account.service.label}: {account.check()}.")
        except CrewroomError as error:
            markup.problem(str(error))


def _ask_for_login(hand_off: HandOff | None) -> tuple[str, str]:
    """The service's address and key. Saving empties both fields, so that a key never goes to the next service."""
    url_hint = "For Ghost and listmonk"
    key_hint = ""
    if hand_off:
        account = Account(load_settings(), hand_off)
        url_hint = account.settings.variable(account.url_name) or url_hint
        key_hint = "Unchanged" if account.settings.variable(account.key_name) else account.service.key_in_words
        note_overrides([account.key_name, account.url_name])
    saves = st.session_state.get("saves", 0)
    left, right = st.columns(2)
    key = left.text_input("Its key", type="password", placeholder=key_hint, key=f"service-key-{saves}")
    url = right.text_input("Its address", placeholder=url_hint, key=f"service-url-{saves}")
    return url.strip(), key.strip()


def _save_login(hand_off: dict[str, Any] | None, url: str, key: str) -> None:
    if not hand_off:
        raise InputError("Nothing was saved. Choose the service that the key or the address is for.")
    account = Account(load_settings(), HandOff.model_construct(**hand_off))
    saved_url = account.settings.variable(account.url_name) or ""
    has_moved = url and urlsplit(url).hostname != urlsplit(saved_url).hostname
    if has_moved and account.settings.variable(account.key_name) and not key:
        raise InputError("Nothing was saved. For another address, type the key again.")
    if key:
        save_key(account.key_name, key)
    if url:
        save_variables({account.url_name: url})


def _show_fields(publication: Publication, crew: Crew) -> tuple[dict[str, Any], str, str]:
    """Draw the fields. Returns their values by their keys in the file, and the service's address and key."""
    spec = publication.spec
    values: dict[str, Any] = {}
    for key, label in _TEXT_FIELDS.items():
        values[key] = st.text_input(markup.label(label), getattr(spec, key))
    values["schedule"] = _ask_for_schedule(publication)

    left, right = st.columns(2)
    values["approval"] = left.selectbox("Approval", _APPROVALS, _APPROVALS.index(spec.approval))
    with right:
        values["min_stories"] = _ask_for_limit(publication, "min_stories", "Fewest stories to send automatically")

    left, right = st.columns(2)
    limit_hint = "Set it a little under your mail provider's limit. The rest goes out later."
    with left:
        values["max_per_hour"] = _ask_for_limit(publication, "max_per_hour", "Most mails an hour", limit_hint)
    with right:
        values["max_per_day"] = _ask_for_limit(publication, "max_per_day", "Most mails a day", limit_hint)
    values["hand_off"] = _ask_for_hand_off(spec.hand_off)
    url, service_key = _ask_for_login(spec.hand_off)

    hint = "Names of variables in .env that hold Apprise URLs"
    channels = st.text_input("Channels", ", ".join(spec.channels), placeholder=hint)
    values["channels"] = channels.replace(",", " ").split()
    for key, label in _SWITCHES.items():
        values[key] = st.checkbox(label, getattr(spec, key))
    with st.expander("What it is about", expanded=not spec.inputs):
        values["inputs"] = _ask_for_inputs(publication, crew)
    values["look"] = ask_for_publication_look(publication)
    return values, url, service_key


def _ask_for_limit(publication: Publication, name: str, label: str, hint: str | None = None) -> Any:
    value = getattr(publication.spec, name)
    return number_field(label, value, f"{name}-{publication.name}-{value}", min_value=1, step=1, help=hint)


def _ask_for_hand_off(hand_off: HandOff | None) -> dict[str, str] | None:
    choices = {"": "No: Crewroom mails it"} | {name: service.label for name, service in SERVICES.items()}
    left, right = st.columns(2)
    service = left.selectbox(
        "Hand off to a service",
        choices,
        list(choices).index(hand_off.service if hand_off else ""),
        format_func=choices.__getitem__,
        help="Each approved edition becomes a draft there.",
    )
    its_list = right.text_input("Its list", hand_off.list if hand_off else "", placeholder="For listmonk and Mailchimp")
    if not service:
        return None
    return {"service": service, "list": its_list.strip()} if its_list.strip() else {"service": service}


def _ask_for_schedule(publication: Publication) -> dict[str, str] | None:
    schedule = publication.spec.schedule
    current = schedule.cron if schedule else ""
    choices = list(dict.fromkeys(["", current, *_USUAL_SCHEDULES]))
    left, middle, right = st.columns(3)
    usual = left.selectbox(
        "Schedule", choices, choices.index(current), format_func=lambda cron: _USUAL_SCHEDULES.get(cron, cron or "None")
    )
    hint = "A minute, hour, day, month and weekday."
    own = middle.text_input(
        "Or a cron rule", placeholder="30 6 * * TUE", help=hint, key=f"cron-{publication.name}-{current}"
    ).strip()
    current_zone = schedule.timezone if schedule else st.context.timezone
    zone = right.text_input("Time zone", current_zone or "UTC")
    return {"cron": own or usual, "timezone": zone} if own or usual else None


def _ask_for_inputs(publication: Publication, crew: Crew) -> dict[str, Any]:
    """Ask for the crew's inputs, and return those that differ from their defaults."""
    inputs = {}
    for name, spec in crew.spec.inputs.items():
        if name == "series":  # A publication is its own series.
            continue
        default = None if name == "since" else spec.default  # Unless it is given, that is since the last edition.
        filled_in = spec.model_copy(update={"default": publication.spec.inputs.get(name, default)})
        value = input_field(name, filled_in, f"publication-{publication.name}-{name}")
        if value not in (default, None, "", []):
            inputs[name] = value
    return inputs


def _save(publication: Publication, as_opened: str, values: dict[str, Any]) -> Publication:
    """Save the values that have changed. An empty one removes its key."""
    before = publication.spec.model_dump()
    before["hand_off"] = publication.spec.hand_off and publication.spec.hand_off.model_dump(exclude_defaults=True)
    before["look"] = publication.spec.look.model_dump(exclude_unset=True)
    changes = {key: value or None for key, value in values.items() if value != before[key]}
    try:
        return change_publication(server_database(), publication, as_opened, changes)
    except InputError as error:
        raise InputError(_with_labels(str(error))) from None


def _with_labels(errors: str) -> str:
    """Replace the key that starts each error with the label of its field."""
    labels = {key: label.partition(",")[0] for key, label in _TEXT_FIELDS.items()}
    labels |= {"schedule.cron": "Schedule", "schedule.timezone": "Time zone", "hand_off": "Hand-off"}
    return re.sub(r"(?m)^[\w.]+(?=:)", lambda key: labels.get(key[0], key[0]), errors)
