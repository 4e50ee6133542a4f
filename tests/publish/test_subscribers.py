"""Importing and exporting subscribers."""

import csv
import io
import random

import openpyxl
import pytest
from mail import PUBLICATION

from crewroom.publish.lists import read_list


def subscribed_in(content):
    people = read_list("list", content).people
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
        "ann@x.org,Ann Lee\nbob@x.org,unsubscribed\ncy@x.org,",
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
        ("Status", "N/A", True),
        ("State", "Ohio", True),
    ],
)
def test_a_status_is_read_by_its_heading(heading, value, is_subscribed):
    assert bool(subscribed_in(f"Email,{heading}\nann@x.org,{value}".encode())) == is_subscribed


def test_each_rejected_row_is_reported(take):
    outcome = take("email,status\nann@x.org,\nbob@x,\n,active\ncy@x.org,maybe\nAnn@x.org,\n")

    assert list(outcome.people) == ["ann@x.org"] and "1 added, 1 repeated, 3 rejected" in outcome.out
    assert all(part in outcome.out for part in ("line 3: 'bob@x'", "line 4: there is no address", "line 5: 'maybe'"))


@pytest.mark.parametrize("stray", ["Bob (no email yet)", "not an address", "Email", "oops"])
def test_a_stray_line_is_no_heading(take, stray):
    outcome = take(f"ann@x.org, bob@x.org\n{stray}\ncy@x.org")

    assert list(outcome.people) == ["ann@x.org", "bob@x.org", "cy@x.org"] and "Rejected, line 2" in outcome.out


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
