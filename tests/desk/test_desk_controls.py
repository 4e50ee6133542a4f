"""The desk's controls and what it draws, without a browser."""

import json
import random
from email import message_from_bytes

import lxml.html
import pytest
from editions import LOOK, edition_of, story_of
from fakes import ferry_page
from mail import PUBLICATION
from scripted import silent
from streamlit.testing.v1 import AppTest

import crewroom
from crewroom.accounts import LOCAL_USER
from crewroom.desk.versions import Version, Versions
from crewroom.errors import InputError, WrongState
from crewroom.news.edition.model import Sentence
from crewroom.news.edition.render import cited_paragraphs
from crewroom.publish.approval import proof_of
from crewroom.publish.drafts import add_draft, read_draft
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.ui.edition.actions import Action, perform
from crewroom.ui.edition.marks import what_needs_a_look
from crewroom.ui.edition.sheet import Desk, desk_html
from crewroom.ui.edition.view import mail_preview
from crewroom.ui.visit import Visit

NASTY = """"'><img src=x onerror=alert(1)></textarea><script>x</script> $4"""


class Tab:
    """Sends actions as a browser's tab does. Queued work is done at once."""

    def __init__(self, run_id):
        self.run_id = run_id
        self.visit = Visit(open_database(load_settings()), LOCAL_USER)
        self.versions = Versions(load_settings(), run_id)

    @property
    def edition(self):
        return self.versions.read().edition

    @property
    def towns(self):
        return "".join(story.sources[0].title.split()[-1][0] for story in self.edition.stories)

    def do(self, do, story=None, part="", version=None, **fields):
        version = self.versions.read().number if version is None else version
        action = Action(do=do, version=version, story=story.id if story else "", part=part, fields=fields)
        perform(self.visit, self.run_id, action)


@pytest.fixture
def tab(found, model, monkeypatch):
    from crewroom.runs.execution import execute

    monkeypatch.setattr("crewroom.ui.edition.actions.enqueue", execute)
    found(*map(ferry_page, range(5)))
    return Tab(crewroom.run("newsletter", topic="ferries", stories=4).id)


def drawn(edition, **desk):
    return lxml.html.fromstring(desk_html(Desk(Version(0, edition), [], **desk), LOOK))


def test_an_action_finds_its_story_by_id_and_a_repeated_drop_drops_no_other(tab):
    ashby, brill, *_ = tab.edition.stories

    tab.do("down", ashby)
    tab.do("reword", ashby, headline="Mine", summary=ashby.summary, comment="", why_it_matters="Roads are shut.")
    tab.do("drop", brill)
    with pytest.raises(WrongState, match="changed elsewhere"):
        tab.do("drop", brill, version=2)
    with pytest.raises(InputError, match="no longer there"):
        tab.do("drop", brill)

    first = tab.edition.stories[0]
    assert (tab.towns, first.headline, first.why_it_matters.verdict) == ("ACD", "Mine", "edited")


def test_a_runner_up_and_its_summary_are_one_undo_and_a_later_rewrite_is_another(tab):
    before = tab.edition

    tab.do("bring-in", before.runners_up[0], instead_of=before.stories[1].id)
    assert (tab.towns, tab.edition.stories[1].is_excerpt) == ("AECD", False)
    tab.do("rewrite", tab.edition.stories[1])
    tab.do("undo")
    assert tab.towns == "AECD"
    tab.do("undo")

    assert (tab.edition, tab.versions.read().undo_to) == (before, None)


def desk_page(run_id):
    from crewroom.accounts import LOCAL_USER
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database
    from crewroom.ui.chat.desk import show_desk
    from crewroom.ui.visit import Visit

    visit = Visit(open_database(load_settings()), LOCAL_USER)
    show_desk(visit, visit.read_run(run_id))


def desk_of(tab):
    page = AppTest.from_function(desk_page, args=[tab.run_id], default_timeout=60).run()
    [component] = page.get("bidi_component")
    return lxml.html.fromstring(json.loads(component.proto.json)["html"])


def test_a_rewrite_that_failed_is_named_at_the_top(tab, model):
    model.script = silent

    tab.do("rewrite", tab.edition.stories[1], instruction="shorter")

    assert desk_of(tab).find_class("cr-latest")[0].text == "Not done, for the reason below: Rewrite story 2: shorter"


def test_a_draft_is_drawn_in_its_publications_look_and_previewed_as_it_is_mailed(tab, write):
    write("config/publications/ferry.yaml", PUBLICATION)
    add_draft(tab.visit.database, "ferry", tab.run_id, "waiting", must_wait=True)
    letter = proof_of(load_settings(), read_draft(tab.visit.database, tab.run_id)).letter
    *_, mailed = message_from_bytes(letter.message("news@example.org")).walk()

    assert desk_of(tab).find_class("cr-publication")[0].text == "Ferry Weekly"
    preview = mail_preview(load_settings(), tab.run_id, tab.edition)
    assert preview == mailed.get_payload(decode=True).decode()
    assert "1 Quay Street" in preview


def test_doubts_are_counted_and_marked_in_the_text():
    sound = edition_of(story_of(1), story_of(2))
    edition = sound.model_copy(deep=True).with_doubts(["title"]).with_outdated(["intro"])
    edition.stories[0] = edition.stories[0].with_headline("Big", is_doubtful=True)
    for sentence in edition.stories[1].sentences[1:]:
        sentence.verdict = "doubtful"

    page = drawn(edition)

    marks = page.find_class("cr-doubt")
    assert [mark.text for mark in marks] == ["On the water", "Three stories.", "Big", "It is red.", "Fares are low."]
    [card] = page.xpath("//*[@data-panel=$id]", id=marks[-1].get("data-opens"))
    assert [button.text for button in card.xpath("div/button")] == ["Keep", "Fix", "Remove"]
    assert card.xpath(".//a/@href") == ["https://wire.example/2"]
    assert what_needs_a_look(edition) == "The title, the intro, 1 headline and 2 sentences need a look."
    assert what_needs_a_look(sound.with_doubts(["intro"])) == "The intro needs a look."
    assert what_needs_a_look(sound) == ""


def test_an_approved_edition_has_its_evidence_and_no_controls():
    page = drawn(edition_of(story_of(1)), is_frozen=True)

    assert len(page.find_class("cr-card")) == 4
    assert page.xpath("//@data-do") == ["preview"]


def test_every_text_stays_text():
    story = story_of(1, id=NASTY, section=NASTY, summary=NASTY, note=NASTY, update=NASTY, comment=NASTY)
    story.sentences = [Sentence(text=NASTY, verdict="doubtful", evidence=NASTY, url="javascript:x")]
    story.sources[0] = story.sources[0].model_copy(update={"url": "javascript:x", "title": NASTY, "outlet": NASTY})
    story = story.with_headline(NASTY, is_doubtful=True)
    edition = edition_of(story, runners_up=[story], note=NASTY).with_doubts(["title", "intro"])
    edition.title = edition.intro = NASTY

    for page in (drawn(edition, at_work_on=NASTY), drawn(edition, mail=NASTY)):
        assert not page.xpath("//script | //*[@onerror] | //a[not(starts-with(@href, 'https://'))]")
    assert drawn(edition).xpath("//textarea[@name='summary']")[0].text == NASTY
    assert "allow-scripts" not in page.xpath("//iframe/@sandbox")[0]


def test_a_summary_reads_and_cites_as_it_does_in_the_mail():
    chance = random.Random(16)
    for _ in range(40):
        story = story_of(1, why_it_matters=None)
        story.sentences = chance.sample(story.sentences, k=3)
        story.summary = "".join(one.text + chance.choice([" ", " ", "\n\n"]) for one in story.sentences).strip()

        paragraphs = drawn(edition_of(story)).xpath("//article/div/p[span[@data-opens]]")

        texts = ["".join(paragraph.xpath("text() | span[@data-opens]/text()")).split() for paragraph in paragraphs]
        assert texts == [paragraph.split() for paragraph in story.paragraphs]
        cited = [[link.text for link in paragraph.xpath(".//a")] for paragraph in paragraphs]
        assert cited == [
            [source.outlet for part in parts for source in part.sources] for parts in cited_paragraphs(story)
        ]
