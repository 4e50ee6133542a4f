"""The mail server's part of the Settings page."""

import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.errors import CrewroomError
from crewroom.publish.smtp import Mailer
from crewroom.settings import Settings, load_settings, save_variables
from crewroom.ui import markup
from crewroom.ui.visit import current_visit

_SCHEMES = {"smtp+starttls": "STARTTLS (587)", "smtps": "TLS from the start (465)", "smtp": "None (25)"}


def ask_for_mail_server(settings: Settings) -> dict[str, str]:
    """Draw the fields, and return the variables that they stand for, saved or not."""
    saved = urlsplit(settings.smtp_url or "smtp+starttls://")
    with st.container(border=True):
        left, right = st.columns(2)
        server = left.text_input("Mail server", _host_and_port(saved), placeholder="smtp.example.org:587")
        schemes = list(_SCHEMES)
        scheme = right.selectbox("Encryption", schemes, schemes.index(saved.scheme), format_func=_SCHEMES.__getitem__)
        left, right = st.columns(2)
        user = left.text_input("User name", unquote(saved.username or ""))
        password = right.text_input(
            "Password", type="password", placeholder="Unchanged" if saved.password else "", autocomplete="new-password"
        )
        public_url = st.text_input(
            "Public address",
            settings.public_url or "",
            placeholder="https://news.example.org",
            help="Where readers reach this server. Without it, they unsubscribe by replying.",
        )

        url = smtp_url(scheme, server.strip(), user.strip(), password, saved)
        values = {"CREWROOM_SMTP_URL": url, "CREWROOM_PUBLIC_URL": public_url.strip()}
        is_saving = st.form_submit_button("Save and test the mail server")
        if is_saving and saved.password and server.strip() and user.strip() and url.rpartition("@")[0].endswith(":"):
            markup.problem("Nothing was saved. That is another server, so type its password.")
        elif is_saving:
            _save_and_test(values)
    return values


def _save_and_test(values: dict[str, str]) -> None:
    if values["CREWROOM_PUBLIC_URL"] and current_visit().user == LOCAL_USER:
        markup.problem("Nothing was saved. A server with a public address needs a login, so add an account first.")
        return
    try:
        save_variables(values)
        if not values["CREWROOM_SMTP_URL"]:
            markup.note("Saved, with no mail server.")
            return
        with Mailer(load_settings(values)):
            markup.note("Saved. The mail server accepted the connection.")
    except CrewroomError as error:
        markup.problem(str(error))


def smtp_url(scheme: str, server: str, user: str, password: str, saved: SplitResult) -> str:
    """Join the fields into a URL. An empty password stands for the saved one, but only on the same host."""
    if not server:
        return ""
    if not user:
        return f"{scheme}://{server}"
    quoted_password = quote(password, safe="")
    if not password and re.sub(r":\d*$", "", server).strip("[]").lower() == saved.hostname:
        quoted_password = saved.password or ""
    return f"{scheme}://{quote(user, safe='')}:{quoted_password}@{server}"


def _host_and_port(url: SplitResult) -> str:
    return url.netloc.rpartition("@")[2]
