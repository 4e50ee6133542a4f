"""Fetching the embedded model from a hub that is busy, or lacks a file."""

import pytest
from fakes import Reply
from wire import in_turn

from crewroom.background import in_background
from crewroom.errors import RunStopped
from crewroom.models.failures import ModelUnavailable
from crewroom.models.local import embeddings, entailment, weights

GGUF_REPOSITORY = f"{weights.DEFAULT_MODEL}-GGUF"
REVISION = weights.REVISIONS[GGUF_REPOSITORY]
GGUF = f"/{GGUF_REPOSITORY}/resolve/{REVISION}/granite-3.3-2b-instruct-Q4_K_M.gguf"
FILE = Reply("GGUF", headers={"X-Repo-Commit": REVISION, "ETag": '"1"', "Content-Length": 4})
BUSY = Reply("", 503)


@pytest.fixture
def hub(web, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", web.url)
    monkeypatch.setattr("crewroom.models.local.weights._PAUSES_SECONDS", [0, 0, 0, 0])
    return web


def fetch():
    return weights.fetch_weights("", lambda *_: None)


def test_a_passing_503_is_retried(hub):
    hub.serve(GGUF, in_turn(BUSY, BUSY, FILE))

    assert fetch().read_text() == "GGUF"
    assert {request.path for request in hub.requests} == {GGUF}


def test_a_hub_that_stays_busy_is_named_and_not_asked_for_the_original_weights(hub):
    hub.serve(GGUF, BUSY)

    with pytest.raises(ModelUnavailable, match="HTTP 503"):
        fetch()

    assert [request.path for request in hub.requests] == [GGUF] * 5


def test_a_mirror_without_the_file_is_asked_for_the_original_weights_at_their_revision(hub):
    with pytest.raises(ModelUnavailable, match="HTTP 404"):
        fetch()

    original = f"/{weights.DEFAULT_MODEL}/resolve/{weights.REVISIONS[weights.DEFAULT_MODEL]}/config.json"
    assert [request.path for request in hub.requests] == [GGUF, original]


def test_the_small_models_are_asked_for_at_a_pinned_revision(hub):
    assert embeddings.embed(["Owls."]) is None
    assert entailment.entailment("Owls hunt.", "Owls hunt.") is None

    revisions = {request.path.split("/")[4] for request in hub.requests}
    assert len(revisions) == 2
    assert revisions < set(weights.REVISIONS.values())


def fetch_small_model(hub, on_progress):
    hub.serve("/our/model/resolve/main/weights", FILE)
    with weights.reporting_downloads(on_progress):
        return weights.fetch_files("our/model", ["weights"], lambda _, target: target.touch(), "the small model")


def test_a_small_models_first_download_is_reported_to_its_end(hub):
    reports = []

    for _ in range(2):
        assert fetch_small_model(hub, lambda text, _: reports.append(text))

    assert reports[0] == "Downloading the small model (0 MB, once)"
    assert reports[-2:] == ["Preparing the small model", ""]
    assert reports.count("") == 1


def test_a_download_that_was_stopped_is_not_held_against_the_hub(hub):
    def stop(*_):
        raise RunStopped

    with pytest.raises(RunStopped):
        fetch_small_model(hub, stop)

    assert fetch_small_model(hub, lambda *_: None)


def test_a_stop_in_the_middle_of_a_download_leaves_the_next_one_free_to_start(hub):
    reports = []

    def stop_once_bytes_arrive(_text, fraction):
        reports.append(fraction)
        if len(reports) > 1:
            raise RunStopped

    with pytest.raises(RunStopped):
        fetch_small_model(hub, stop_once_bytes_arrive)

    assert reports == [0, 1]
    assert in_background(lambda: fetch_small_model(hub, lambda *_: None)).result(30)
