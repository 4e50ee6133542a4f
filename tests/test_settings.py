"""Where settings come from, and what is redacted."""

import os

import pytest

import crewroom
from crewroom.environment import export_dotenv, own_environment
from crewroom.errors import InputError
from crewroom.settings import load_settings, save_variables


def test_the_environment_goes_before_dotenv_and_that_before_the_toml_file(write, monkeypatch):
    write("config/crewroom.toml", "mail_rate = 1\ntool_timeout = 1\nweb_timeout = 1")
    write(".env", "CREWROOM_TOOL_TIMEOUT=2\nCREWROOM_WEB_TIMEOUT=2")
    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "3")

    settings = load_settings()

    assert (settings.mail_rate, settings.tool_timeout, settings.web_timeout) == (1, 2, 3)


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        (".env", "A=1\n\n\nCREWROOM_MAIL_RATE=fast", r"\.env, line 4: CREWROOM_MAIL_RATE: .*number\.$"),
        (".env", "CREWROOM_SEARCH=bing, tavly", r"Did you mean 'tavily'\?$"),
        (".env", "CREWROOM_SMTP_URL=smtp://ann:12/ab@example.org", "with / . # as %2F"),
        ("config/crewroom.toml", "# Keys\nopenai_api_key = 'x'", "line 2: 'openai_api_key' is a secret"),
        ("config/crewroom.toml", "mail_rat = 1", "line 1: unknown setting 'mail_rat'. Did you mean 'mail_rate'"),
    ],
)
def test_a_bad_value_is_named_with_its_line(write, name, text, problem):
    write(name, text)

    with pytest.raises(InputError, match=problem):
        load_settings()


@pytest.mark.parametrize(
    ("data", "redacted"),
    [
        ("Bad key sk-0123456789.", "Bad key [secret]."),
        ("token-from-dotenv", "[secret]"),
        ("535 wrong: mail/password", "535 wrong: [secret]"),
        ("See https://ann:pw@example.org/a?b=c:d@e", "See https://[secret]@example.org/a?b=c:d@e"),
        ("There is none at https://example.org:80/@ann", "There is none at https://example.org:80/@ann"),
        ({"sk-0123456789": [("sk-0123456789", 1), None]}, {"[secret]": [["[secret]", 1], None]}),
    ],
)
def test_secrets_are_redacted(write, monkeypatch, data, redacted):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    monkeypatch.setenv("PLACEHOLDER_KEY", "none")
    monkeypatch.setenv("CREWROOM_SMTP_URL", "smtps://ann:mail%2Fpassword@example.org")
    write(".env", "MY_TOKEN=token-from-dotenv")

    assert load_settings().redact(data) == redacted


def test_nothing_is_saved_unless_all_is_valid(workspace):
    with pytest.raises(InputError, match="CREWROOM_MAIL_RATE"):
        save_variables({"TIDE_URL": "x", "CREWROOM_MAIL_RATE": "fast"})

    assert not (workspace / ".env").exists()


def test_the_copy_of_dotenv_in_the_environment_follows_the_file():
    save_variables({"TIDE_STATION": "Ashby"})
    export_dotenv()
    assert os.environ["TIDE_STATION"] == load_settings().variable("TIDE_STATION") == "Ashby"
    assert "TIDE_STATION" not in own_environment()

    save_variables({"TIDE_STATION": ""})
    export_dotenv()
    assert "TIDE_STATION" not in os.environ


@pytest.mark.parametrize(
    ("name", "value", "is_secret"),
    [
        ("DB_PASSWORD", "crossing", False),
        ("DB_PASSWORD", "Überraschungen", False),
        ("SORT_KEY", "published", False),
        ("SORT_KEY", "publication_date", False),
        ("CACHE_KEY", "news-2026-12", False),
        ("SSH_KEY", "/home/ann/.ssh/id_rsa", False),
        ("OPENAI_API_KEY", "lm-studio", False),
        ("OPENAI_API_KEY", "sk-just-some-words", True),
        ("DB_PASSWORD", "crossing42", True),
        ("DB_PASSWORD", "correct horse battery", True),
        ("MAIL_PASSWORD", "qwhzkfnrtplmxbvc", True),
        ("A_PASSWORD", "xKqPzmWvTbLr", True),
        ("A_PASSWORD", "xkqpzmwvtblr", True),
        ("A_PASSWORD", "83920174", True),
        ("DB_PASS", "hunter2hunter", True),
        ("MYSQL_PWD", "s3cr3t!!", True),
        ("PWD", "/home/ann/project42x", False),
        ("BYPASS", "everything4you", False),
        ("STRIPE_KEY", "sk_live_4eC39HqLyjWD", True),
    ],
)
def test_only_what_cannot_be_ordinary_text_is_a_secret(monkeypatch, name, value, is_secret):
    monkeypatch.setenv(name, value)

    assert load_settings().redact_result(f"It is {value}.") == f"It is {'[secret]' if is_secret else value}."


def test_a_password_that_is_a_word_is_hidden_beside_its_name(monkeypatch):
    monkeypatch.setenv("DB_PASS", "owl")

    assert load_settings().redact("An owl: DB_PASS=owl") == "An owl: DB_PASS=[secret]"


def test_a_result_keeps_an_example_of_a_login_but_not_one_of_ours(monkeypatch):
    monkeypatch.setenv("CREWROOM_SMTP_URL", "smtp://ann:crossing@mail.example.org")
    text = "A crossing: postgresql://user:password@host, smtp://ann:crossing@mail.example.org"

    redacted = load_settings().redact_result(text)

    assert redacted == "A crossing: postgresql://user:password@host, smtp://[secret]@mail.example.org"


def test_a_newsletter_is_not_altered_by_words_in_the_environment(monkeypatch, model, ferries):
    monkeypatch.setenv("DB_PASSWORD", "crossing")
    monkeypatch.setenv("SORT_KEY", "published")

    [story] = crewroom.run("newsletter", topic="ferry crossing", stories=1).result["stories"]

    assert "The crossing takes" in story["summary"]
    assert "published" in story["sources"][0]
