"""The Settings page: the model, the search services, their keys, the mail server and an edition's look."""

import streamlit as st

from crewroom.doctor import run_checks
from crewroom.errors import InputError
from crewroom.models.choice import (
    DEFAULT_MODELS,
    PROVIDERS,
    choose_model,
    engine_files,
    problem_with_model_name,
    split_model_name,
)
from crewroom.news.sources.services import SERVICES
from crewroom.settings import Settings, check_key, load_settings, save_key, save_variables
from crewroom.ui import markup
from crewroom.ui.look_form import ask_for_workspace_look
from crewroom.ui.settings.mail import ask_for_mail_server
from crewroom.ui.widgets import note_overrides
from crewroom.workspace import find_workspace


def show_settings() -> None:
    settings = load_settings()
    st.header("Settings", anchor=False)
    markup.note(f"They are kept in {find_workspace() / '.env'}. Saving makes that file private to its owner.")
    if notice := st.session_state.pop("settings-notice", None):
        st.toast(notice)

    # One form, so that "Test everything" gets every field. Each other button saves its own part.
    with st.form("settings", border=False, enter_to_submit=False):
        st.subheader("Model and search", anchor=False)
        typed = _ask_for_model_and_search(settings)
        st.subheader("Keys", anchor=False)
        keys = _ask_for_key(settings)
        st.subheader("Mail", anchor=False)
        typed |= ask_for_mail_server(settings)
        note_overrides(["CREWROOM_SMTP_URL", "CREWROOM_PUBLIC_URL"])

        hint = "Tests what is in the fields above, saved or not: one short model call, and one search each."
        is_testing = st.form_submit_button("Test everything", icon=":material/stethoscope:", help=hint)
    results_area = st.container()
    ask_for_workspace_look(settings)
    if is_testing:
        with results_area, st.spinner("Testing"):
            _test(typed, keys, settings)


def _test(typed: dict[str, str], keys: dict[str, str], saved: Settings) -> None:
    try:
        for key in keys.values():
            check_key(key)
        settings = load_settings(typed | keys)
    except InputError as error:
        markup.problem(str(error))
        return
    if keys or settings.model_dump() != saved.model_dump():
        markup.warning("This tests the values above. Runs use them only once they are saved.")
    for result in run_checks(settings):
        markup.show("check_result", result)


def _ask_for_model_and_search(settings: Settings) -> dict[str, str]:
    """Draw the fields, and return the variables that they stand for."""
    hosted = [f"{prefix}/{name}" for prefix, name in DEFAULT_MODELS.items()]
    examples = [*hosted, "ollama/llama3.2", *engine_files(), "embedded", "none"]
    with st.container(border=True):
        unset = "The provider whose key is set, or else embedded"
        model = st.text_input("Model", settings.model or "", placeholder=unset).strip()
        markup.note(f"For example: {', '.join(examples)}")
        shown_url = settings.redact(settings.model_url or "")
        url = st.text_input("An OpenAI-compatible server, if any", shown_url, placeholder="http://localhost:8000/v1")
        search = st.multiselect(
            "Search services",
            SERVICES,
            settings.search,
            format_func=lambda name: SERVICES[name].label,
            placeholder="Those with a key, or else the keyless ones",
        )

        values = {"CREWROOM_MODEL": model, "CREWROOM_SEARCH": ",".join(search)}
        if url != shown_url:  # What was shown may lack a password.
            values["CREWROOM_MODEL_URL"] = url.strip()
        if st.form_submit_button("Save", type="primary"):
            try:
                if model and (problem := problem_with_model_name(model)):
                    raise InputError(f"Model: {problem}")
                save_variables(values)
                _rerun_with("Saved.")
            except InputError as error:
                markup.problem(str(error))
        note_overrides(["CREWROOM_MODEL", "CREWROOM_MODEL_URL", "CREWROOM_SEARCH"])
    return values


def _ask_for_key(settings: Settings) -> dict[str, str]:
    """Draw the fields, and return the key that is typed but not saved, if any."""
    labels = {provider.key_names[0]: provider.label for provider in PROVIDERS.values() if provider.key_names}
    labels |= {service.key_name: service.label for service in SERVICES.values() if service.key_name}
    keys_saved = st.session_state.get("keys-saved", 0)
    with st.container(border=True):
        missing = _missing_key(settings)
        if missing:
            markup.warning(f"{settings.model} needs a key for {labels[missing]}. Paste it here.")
        left, right = st.columns([1, 2])
        variable = left.selectbox("Key for", labels, list(labels).index(missing) if missing else 0, labels.__getitem__)
        key = right.text_input("API key", type="password", key=f"api-key-{keys_saved}").strip()
        with st.container(horizontal=True):
            is_saving = st.form_submit_button("Save the key")
            is_removing = st.form_submit_button("Remove it", key="remove-key", type="tertiary")

        try:
            if is_saving:
                save_key(variable, key)
                st.session_state["keys-saved"] = keys_saved + 1  # A new widget key empties the field.
                _rerun_with(f"Saved the key for {labels[variable]}.")
            if is_removing:
                save_variables({variable: ""})
                _rerun_with(f"Removed the key for {labels[variable]}.")
        except InputError as error:
            markup.problem(str(error))

        with_a_key = [label for name, label in labels.items() if settings.variable(name)]
        markup.note(f"Keys that are set: {', '.join(with_a_key) or 'none'}.")
        note_overrides(labels)
    return {variable: key} if key else {}


def _missing_key(settings: Settings) -> str | None:
    """The variable that the chosen model lacks."""
    provider = PROVIDERS.get(split_model_name(settings.model or "")[0])
    try:
        choose_model(settings)
    except InputError:
        if provider and provider.key_names and not any(map(settings.variable, provider.key_names)):
            return provider.key_names[0]
    return None


def _rerun_with(notice: str) -> None:
    st.session_state["settings-notice"] = notice
    st.rerun()
