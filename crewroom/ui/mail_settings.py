"""The mail server's part of the Settings page."""

from urllib.parse import quote, unquote, urlsplit

import streamlit as st

from crewroom.errors import CrewroomError
from crewroom.publish.smtp import Mailer
from crewroom.settings import Settings, load_settings, save_variables
from crewroom.ui import markup

_MODES = {"smtp+starttls": "STARTTLS (587)", "smtps": "TLS from the start (465)", "smtp": "None (25)"}


def ask_for_mail_server(settings: Settings) -> None:
    url = urlsplit(settings.smtp_url or "smtp+starttls://")
    with st.form("mail"):
        left, right = st.columns(2)
        host = left.text_input("Mail server", url.netloc.rpartition("@")[2], placeholder="smtp.example.org:587").strip()
        mode = right.selectbox("Encryption", _MODES, list(_MODES).index(url.scheme), format_func=_MODES.__getitem__)
        left, right = st.columns(2)
        user = left.text_input("User name", unquote(url.username or "")).strip()
        password = right.text_input("Password", type="password", placeholder="Unchanged" if url.password else "")
        hint = "Where readers reach this server. Without it, they unsubscribe by replying."
        public = st.text_input(
            "Public address", settings.public_url or "", placeholder="https://news.example.org", help=hint
        )
        if not st.form_submit_button("Save and test the mail server"):
            return
        # The stored password is never sent to another host than the one that it was given for.
        kept = url.password if host == url.netloc.rpartition("@")[2] else ""
        login = f"{quote(user, '')}:{quote(password, '') or kept or ''}@" if user else ""
        try:
            save_variables(
                {"CREWROOM_SMTP_URL": host and f"{mode}://{login}{host}", "CREWROOM_PUBLIC_URL": public.strip()}
            )
            with Mailer(load_settings()):
                markup.show("note", "Saved. The mail server accepted the connection.")
        except CrewroomError as error:
            markup.problem(str(error))
