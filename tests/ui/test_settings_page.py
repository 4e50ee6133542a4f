"""The Settings page tests what is in its fields, with no browser."""

import pytest
from fakes import closed_port_url
from streamlit.testing.v1 import AppTest

from crewroom.settings import load_settings

KEY = "sk-test-0123456789"


def settings_page():
    from crewroom.ui.settings.page import show_settings

    show_settings()


def fill_in_and_press(button, values):
    page = AppTest.from_function(settings_page, default_timeout=60).run()
    for widget in [*page.text_input, *page.selectbox, *page.multiselect]:
        if widget.label in values:
            widget.set_value(values[widget.label])
    next(widget for widget in page.button if widget.label == button).click().run()
    assert not page.exception
    return page


def text_of(page):
    return " ".join(element.proto.body for element in page.get("html"))


def test_the_typed_model_server_key_search_and_mail_are_tested_and_not_saved(model, monkeypatch, workspace):
    monkeypatch.delenv("CREWROOM_MODEL_URL")
    values = {
        "An OpenAI-compatible server, if any": f"{model.server.url}/v1",
        "API key": KEY,
        "Search services": ["hackernews"],
        "Mail server": closed_port_url().removeprefix("http://"),
    }

    shown = text_of(fill_in_and_press("Test everything", values))

    assert model.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert all(part in shown for part in ("answered", "Search: Hacker News", "Mail server", "once they are saved"))
    assert KEY not in shown and not (workspace / ".env").exists()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"An OpenAI-compatible server, if any": "localhost"}, "must be an address"),
        ({"API key": "my key"}, "does not look like an API key"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_tested(model, values, cause):
    assert cause in text_of(fill_in_and_press("Test everything", values))
    assert model.requests == []


def test_a_saved_key_leaves_its_field():
    page = fill_in_and_press("Save the key", {"API key": KEY})

    assert load_settings().variable("OPENAI_API_KEY") == KEY
    assert KEY not in [field.value for field in page.text_input]
