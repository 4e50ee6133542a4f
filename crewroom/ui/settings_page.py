"""The Settings page: the model, the search services and their keys, kept in the workspace's .env."""

import streamlit as st

from crewroom.doctor import examine
from crewroom.environment import own_environment
from crewroom.errors import InputError
from crewroom.models.choice import PROVIDERS, engine_files, split_model_name
from crewroom.news.search.services import SERVICES
from crewroom.settings import Settings, load_settings, save_key, save_variables
from crewroom.ui import markup
from crewroom.ui.mail_settings import ask_for_mail_server
from crewroom.workspace import find_workspace


def show_settings() -> None:
    settings = load_settings()
    st.header("Settings", anchor=False)
    markup.show("note", f"They are kept in {find_workspace() / '.env'}. Saving makes that file private to its owner.")
    if notice := st.session_state.pop("settings-notice", None):
        st.toast(notice)
    st.subheader("Model and search", anchor=False)
    _ask_for_choices(settings)
    st.subheader("Keys", anchor=False)
    _ask_for_key(settings)
    st.subheader("Mail", anchor=False)
    ask_for_mail_server(settings)
    _say_what_outranks(["CREWROOM_SMTP_URL", "CREWROOM_PUBLIC_URL"])
    if st.button("Test everything", icon=":material/stethoscope:", help="One short model call, and one search each."):
        with st.spinner("Testing"):
            for finding in examine(settings):
                markup.show("finding", finding)


def _ask_for_choices(settings: Settings) -> None:
    offered = [f"{name}/{provider.default_model}" for name, provider in PROVIDERS.items() if provider.default_model]
    models = list(dict.fromkeys(filter(None, [settings.model, "embedded", *offered, *engine_files(), "none"])))
    with st.form("choices"):
        model = st.selectbox(
            "Model",
            models,
            0 if settings.model else None,
            placeholder="The provider whose key is set, or else embedded",
            accept_new_options=True,
            help="You can type any PROVIDER/NAME, such as ollama/llama3.2.",
        )
        shown_url = settings.redact(settings.model_url or "")
        url = st.text_input("An OpenAI-compatible server, if any", shown_url, placeholder="http://localhost:8000/v1")
        search = st.multiselect(
            "Search services",
            SERVICES,
            settings.search,
            format_func=lambda name: SERVICES[name].label,
            placeholder="Those with a key, or else the keyless ones",
        )
        if st.form_submit_button("Save", type="primary"):
            values = {"CREWROOM_MODEL": (model or "").strip(), "CREWROOM_SEARCH": ",".join(search)}
            try:
                if model:
                    split_model_name(model)
                save_variables(values | ({} if url == shown_url else {"CREWROOM_MODEL_URL": url.strip()}))
                _done("Saved.")
            except InputError as error:
                markup.problem(str(error))
        _say_what_outranks(["CREWROOM_MODEL", "CREWROOM_MODEL_URL", "CREWROOM_SEARCH"])


def _ask_for_key(settings: Settings) -> None:
    names = {provider.key_names[0]: provider.label for provider in PROVIDERS.values() if provider.key_names}
    names |= {service.key_name: service.label for service in SERVICES.values() if service.key_name}
    with st.form("keys", clear_on_submit=True):
        left, right = st.columns([1, 2])
        name = left.selectbox("Key for", names, format_func=names.__getitem__)
        key = right.text_input("API key", type="password")
        with st.container(horizontal=True):
            saved, removed = st.form_submit_button("Save the key"), st.form_submit_button("Remove it", type="tertiary")
        try:
            if saved:
                save_key(name, key.strip())
                _done(f"Saved the key for {names[name]}.")
            if removed:
                save_variables({name: ""})
                _done(f"Removed the key for {names[name]}.")
        except InputError as error:
            markup.problem(str(error))
        markup.show(
            "note", f"Keys that are set: {', '.join(names[n] for n in names if settings.variable(n)) or 'none'}."
        )
        _say_what_outranks(list(names))


def _say_what_outranks(names: list[str]) -> None:
    if fixed := [name for name in names if name in own_environment()]:
        markup.show("note", f"The environment sets {', '.join(fixed)}, which outranks what is saved here.")


def _done(notice: str) -> None:
    st.session_state["settings-notice"] = notice
    st.rerun()
