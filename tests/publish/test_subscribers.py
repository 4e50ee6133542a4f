"""Importing and exporting subscribers."""

import csv
import io
import random
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from mail import PUBLICATION

from crewroom.publish.lists import read_list


def subscribed_in(content):
    imported = read_list("list", content)
    imported.require_answers()
    people = imported.people
    return {address: person.name for address, person in people.items() if not person.has_left}


@pytest.fixture
def take(cli, write, tmp_path):
    write("config/publications/ferry.yaml", PUBLICATION)

    def take_file(content):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        outcome = cli("subscribers", "import", "ferry", "list")
        outcome.people = {one["email"]: one["name"] for one in cli("subscribers", "list", "ferry", "--json").json}
        return outcome

    return take_file


@pytest.mark.parametrize(
    "text",
    [
        "Email Address,First Name,Last Name,UNSUB_TIME\nann@x.org,Ann,Lee,\nbob@x.org,,,2024-01-02 10:00\ncy@x.org,,,",
        "email,name,active_subscription,email_disabled\nann@x.org,Ann Lee,false,false\nbob@x.org,,true,true\ncy@x.org",
        "Name,E-mail 1 - Label,E-mail 1 - Value\nAnn Lee,* Home,ann@x.org ::: other@x.org\n,Work,cy@x.org",
        'Ann Lee <ANN@X.org>\n\nmailto:cy@x.org\n"Lee, Ann" <ann@x.org>',
        '"Ann Lee" <ann@x.org>; cy@x.org;',
    ],
)
def test_lists_as_people_have_them(text):
    assert subscribed_in(text.encode()) == {"ann@x.org": "Ann Lee", "cy@x.org": ""}


@pytest.mark.parametrize("seed", range(20))
def test_a_table_reads_the_same_however_it_was_saved(seed):
    chance = random.Random(seed)
    rows = [["Name", "E-Mail", "Status"], ["Lee, Zoë; Jr", "zoe@x.org", "active"], ["Bob", "bob@x.org", "Unsubscribed"]]
    order = chance.sample(range(3), 3)
    rows = [*chance.choice([[], [["Our e-mail list"], []]]), *([row[n] for n in order] for row in rows), []]
    if seed % 4:
        text = io.StringIO()
        csv.writer(text, delimiter=chance.choice(",;\t")).writerows(rows)
        content = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        file = io.BytesIO()
        book.save(file)
        content = file.getvalue()

    assert subscribed_in(content) == {"zoe@x.org": "Lee, Zoë; Jr"}


@pytest.mark.parametrize(
    ("heading", "value", "is_subscribed"),
    [
        ("Subscribed", "yes", True),
        ("Subscribed", "no", False),
        ("Unsubscribed", "yes", False),
        ("Unsubscribed", "no", True),
        ("Unsubscribed at", "2024-01-02", False),
        ("Opt-in", "2024-01-02", True),
        ("Status", "Bounced", False),
    ],
)
def test_a_status_is_read_by_its_heading(heading, value, is_subscribed):
    assert bool(subscribed_in(f"Email,{heading}\nann@x.org,{value}".encode())) == is_subscribed


def test_each_rejected_row_is_reported(take):
    outcome = take("email,name\nann@x.org,\nbob@x,\ncy.x.org,\nAnn@x.org,\n")

    assert list(outcome.people) == ["ann@x.org"] and "1 added, 1 repeated, 2 rejected" in outcome.out
    assert all(part in outcome.out for part in ("line 3: 'bob@x'", "line 4: 'cy.x.org'"))


@pytest.mark.parametrize("stray", ["Bob (no email yet)", "not an address", "Email", "oops"])
def test_a_stray_line_is_asked_about_and_is_no_heading(take, cli, stray):
    assert f"under the line: (empty) (1), {stray} (1)" in take(f"ann@x.org, bob@x.org\n{stray}\ncy@x.org").err

    assert cli("subscribers", "import", "ferry", "list", "--ignore", "*").out.startswith("3 added, 1 rejected.")


@pytest.mark.parametrize("line", ["ann@x.org, bob@x.org", '"ann@x.org; bob@x.org"'])
def test_two_addresses_under_one_heading_are_both_added(take, line):
    assert list(take(f"Email\n{line}\n").people) == ["ann@x.org", "bob@x.org"]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04", b"a" * 20_000_001, b"name\nAnn"], ids=len)
def test_a_file_that_is_no_list_is_refused(take, content):
    assert take(content).status == 2


def test_whoever_left_stays_out_and_no_exported_cell_is_a_formula(take, cli):
    take("email,name\nann@x.org,=1+1\n+bob@x.org,@home\n")
    cli("subscribers", "remove", "ferry", "ANN@x.org")
    exported = cli("subscribers", "export", "ferry").out

    assert exported.splitlines()[1:] == ["'+bob@x.org,'@home,subscribed", "ann@x.org,'=1+1,unsubscribed"]
    assert take("ann@x.org").people == take(exported).people == {"+bob@x.org": "@home"}


@pytest.mark.parametrize(
    ("heading", "stays", "left"),
    [
        ("subscribed_to_emails", "true", "false"),
        ("Email Opt Out", "0", "1"),
        ("HasOptedOutOfEmail", "FALSE", "TRUE"),
        ("Blocklisted", "No", "Yes"),
        ("Abgemeldet", "", "ja"),
        ("Active", "TRUE", "FALSE"),
        ("Status", "Active", "Opted out"),
        ("State", "active", "complained"),
    ],
)
def test_opt_outs_under_the_usual_headings_are_not_mailed(take, heading, stays, left):
    assert list(take(f"Email,{heading}\nann@x.org,{stays}\nbob@x.org,{left}\n").people) == ["ann@x.org"]


@pytest.mark.parametrize(
    ("heading", "stays", "left"),
    [
        ("Nieuwsbrief", "ja", "nee"),
        ("Subscribed", "yes", "✗"),
        ("Can we email you?", "Yes please", "No thanks"),
        ("Keep in touch", "Send me the monthly update", ""),
        ("Lead Status", "New", "Lost"),
        ("Flag 7", "", "1"),
        ("Stav", "aktivní", "odhlášen"),
        ("Membership", "current", "cancelled"),
        ("hardBounceAt", "", "2026-01-02"),
        ("配信", "✓", "✗"),
        ("", "yes", "no"),
    ],
)
def test_a_column_that_may_hold_opt_outs_is_asked_about(take, cli, heading, stays, left):
    refused = take(f"Email,{heading}\nann@x.org,{stays}\nbob@x.org,{left}\ncy@x.org,{stays}\n")
    heading = heading or "column 2"
    answered = ["subscribers", "import", "ferry", "list", "--opt-out", f"{heading.upper()}={left}"]

    assert refused.status == 2 and not refused.people and f"{heading}: " in refused.err and left in refused.err
    assert cli(*answered, "--preview").out == "2 would be mailed:\nann@x.org\ncy@x.org\n1 would not:\nbob@x.org\n"
    assert cli(*answered).out == "2 added, 1 unsubscribed.\n"


def test_other_columns_are_not_asked_about_and_a_wrong_answer_is_refused(take, cli):
    rows = [f"{name}@x.org,UK,2026-01-0{number},Note on {name},{number == 1}" for number, name in enumerate("abc", 1)]
    refused = take("\n".join(["Email,Country,Joined,Company,VIP", *rows]))
    importing = ["subscribers", "import", "ferry", "list"]

    assert refused.err.count("\n  ") == 1 and "VIP: False (2), True (1)" in refused.err
    assert "Did you mean 'False'?" in cli(*importing, "--opt-out", "VIP=Flase").err
    assert "unknown column" in cli(*importing, "--ignore", "VP").err
    assert cli(*importing, "--ignore", "vip").out == "3 added.\n"


def test_the_persons_own_address_is_taken_and_a_mixed_file_removes_nobody(take, cli):
    outcome = take("Owner Email,Email,Unsubscribed,Unsub Reason\nrep@x.org,ann@x.org,no,\nrep@x.org,bob@x.org,yes,Dull")

    assert outcome.err.count("\n  ") == 1
    assert cli("subscribers", "import", "ferry", "list", "--ignore", "Owner Email").out == "1 added, 1 unsubscribed.\n"
    assert "both readers and people who left" in cli("subscribers", "remove", "ferry", "list").err


def test_any_value_can_mean_no_and_so_can_a_files_name(take, cli, tmp_path):
    take("email,deleted_at\nann@x.org,\nbob@x.org,2026-01-01\ncy@x.org,2026-02-02")
    (tmp_path / "nonsubscribed_email_audience.csv").write_text("Email Address\ndi@x.org")

    assert (
        cli("subscribers", "import", "ferry", "list", "--opt-out", "deleted_at=*").out == "1 added, 2 unsubscribed.\n"
    )
    assert cli("subscribers", "import", "ferry", "nonsubscribed_email_audience.csv").status == 2


def test_removal_by_file_by_international_domain_and_of_a_stranger_holds(take, cli, tmp_path):
    everyone = "ann@x.org\nbob@bücher.example\ncy@x.org\ndi@x.org\n"
    take(everyone)
    (tmp_path / "out.csv").write_text("Name;Mail\nCy;CY@x.org\n", encoding="utf-16")

    outcome = cli("subscribers", "remove", "ferry", "Bob@Bücher.example", "out.csv", "new@x.org")

    assert outcome.out == "Unsubscribed 2: bob@xn--bcher-kva.example, cy@x.org. 1 not on the list will stay off it.\n"
    assert list(take(f"{everyone}new@x.org").people) == ["ann@x.org", "di@x.org"]
    assert cli("subscribers", "remove", "ferry", "missing.csv").status == 2


def test_a_workbook_beyond_the_limit_is_refused_even_with_empty_rows_before(take, monkeypatch):
    monkeypatch.setattr("crewroom.spreadsheets.sheet.MAX_ROWS", 3)

    def workbook(count):
        book = openpyxl.Workbook()
        for number in range(count):
            book.active.cell(10 + number, 1, f"reader{number}@x.org")
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()

    assert "over the limit of 3 rows" in take(workbook(4)).err
    assert len(take(workbook(3)).people) == 3


def test_an_erased_person_is_nowhere_and_stays_out(draft, cli, mail, tmp_path):
    run_id = draft()["id"]
    cli("subscribers", "add", "ferry", "Zelda Quill <zelda@example.org>")
    cli("send", run_id, "--yes")

    cli("subscribers", "erase", "ferry", "Zelda@example.org")

    assert "1 left earlier" in cli("subscribers", "add", "ferry", "zelda@example.org").out
    with closing(sqlite3.connect(tmp_path / "home/crewroom.db")) as database:
        assert "zelda" not in "".join(database.iterdump()).lower()
    assert cli("send", run_id).out == "6 sent.\n"
