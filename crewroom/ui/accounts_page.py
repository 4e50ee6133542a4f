"""The Accounts page: one's own password and tokens, and for an admin everyone's accounts."""

import streamlit as st

from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.errors import InputError
from crewroom.text import counted
from crewroom.ui import markup
from crewroom.ui.visit import current_visit


def show_accounts() -> None:
    visit = current_visit()
    accounts = Accounts(visit.database)
    st.header("Accounts", anchor=False)
    if visit.user == LOCAL_USER:
        markup.text("There are no accounts, so this machine needs no login. The first is an admin, and turns it on.")
        _offer_new_account(accounts)
        return

    _offer_own_password(accounts, visit.user)
    _offer_tokens(accounts, visit.user)
    if not visit.user.is_admin:
        return
    st.subheader("Everyone", anchor=False)
    for user in accounts.everyone():
        try:
            _show_account(accounts, user, is_own=user == visit.user)
        except InputError as error:
            markup.problem(str(error))
    is_open = accounts.registration_is_open()
    label = "Close registration" if is_open else "Let visitors register"
    if st.button(label, key=label, type="tertiary"):
        accounts.set_registration(not is_open)
        st.rerun()
    _offer_new_account(accounts)


def _offer_own_password(accounts: Accounts, user: User) -> None:
    with st.form("own-password", clear_on_submit=True):
        current = st.text_input("Your password", type="password", autocomplete="current-password")
        new = st.text_input("A new password", type="password", autocomplete="new-password")
        again = st.text_input("The new password again", type="password", autocomplete="new-password")
        markup.note("Changing it ends all your logins and tokens.")
        if not st.form_submit_button("Change my password"):
            return
        try:
            if new != again:
                raise InputError("The two new passwords differ.")
            accounts.set_password(accounts.log_in(user.name, current), new)
        except InputError as error:
            markup.problem(str(error))
            return
    markup.text("The password is changed.")
    markup.show("logged_out")
    st.stop()


def _offer_tokens(accounts: Accounts, user: User) -> None:
    st.subheader("Your API tokens", anchor=False)
    with st.container(horizontal=True):
        token = accounts.issue(user, "token") if st.button("Make a token") else None
        if st.button("Revoke all my tokens", type="tertiary"):
            accounts.revoke_tokens(user)
    if token:
        st.code(token, language=None, wrap_lines=True)
        markup.note("Copy it now. It cannot be shown again.")
    markup.note(f"You have {counted(accounts.count_tokens(user), 'token')}.")


def _show_account(accounts: Accounts, user: User, is_own: bool) -> None:
    role = "admin" if user.is_admin else "member"
    label = markup.label(f"{user.name} · {role} · {counted(accounts.count_tokens(user), 'token')}")
    with st.expander(label, key=f"account-{user.id}"):
        if not is_own:  # One's own takes the old password.
            _offer_resetting(accounts, user)
        with st.container(horizontal=True):
            if st.button("Make a member" if user.is_admin else "Make an admin", key=f"make-not-{role}-{user.id}"):
                accounts.set_admin(user, not user.is_admin)
                st.rerun()
            st.button("Revoke their tokens", key=f"revoke-{user.id}", on_click=accounts.revoke_tokens, args=[user])
            if is_own:
                return
            with st.popover("Remove", type="tertiary", key=f"remove-{user.id}"):
                markup.note("Their runs stay, and only the terminal shows them.")
                if st.button("Remove this account for good", key=f"do-remove-{user.id}"):
                    accounts.remove(user)
                    st.rerun()


def _offer_resetting(accounts: Accounts, user: User) -> None:
    with st.form(f"password-{user.id}", clear_on_submit=True, border=False):
        label = markup.label(f"A new password for {user.name}")
        password = st.text_input(label, type="password", autocomplete="new-password")
        if st.form_submit_button("Set it"):
            accounts.set_password(user, password)
            markup.note("It is set, and their logins and tokens have ended.")


def _offer_new_account(accounts: Accounts) -> None:
    is_the_first = not accounts.exist()
    with st.form("new-account", clear_on_submit=True):
        name = st.text_input("A new account's name", autocomplete="off")
        password = st.text_input("Its password", type="password", autocomplete="new-password")
        is_admin = is_the_first or st.checkbox("An admin, who can publish, edit crews and change settings")
        if st.form_submit_button("Add the account"):
            try:
                accounts.add(name, password, is_admin)
                st.rerun()
            except InputError as error:
                markup.problem(str(error))
