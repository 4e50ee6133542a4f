"""Who may do what: the gate, accounts, tokens and logins."""

import pytest
from fakes import ferry_page
from in_process import as_a_server, client

NEW_RUN = {"crew": "newsletter", "inputs": {"topic": "x"}}


@pytest.fixture(autouse=True)
def server():
    with as_a_server():
        yield


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "other.example:8501"},
        {"Host": "[bad"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://[bad"},
        {"Origin": "http://127.0.0.1:1"},
    ],
    ids=str,
)
def test_without_accounts_other_sites_are_refused(foreign):
    assert client(**foreign).post("/api/runs", json=NEW_RUN).status_code == 403
    assert client(**foreign).get("/").status_code == 403
    assert client().get("/api/runs").json() == []


def test_the_servers_own_pages_are_let_in_and_cannot_be_framed():
    reply = client(Host="localhost:8501", Origin="http://localhost:8501").get("/")

    assert (reply.status_code, reply.headers["X-Frame-Options"]) == (200, "SAMEORIGIN")


def test_another_address_needs_an_account_first(cli):
    outcome = cli("serve", "--host", "0.0.0.0")

    assert outcome.status == 2 and "crewroom users add" in outcome.err


def add_user(cli, name, password):
    """Make an account, and return an API client with its token."""
    assert cli("users", "add", name, stdin=f"{password}\n").status == 0
    token = cli("users", "token", name).out.strip()
    return client("/api", Authorization=f"Bearer {token}")


@pytest.fixture
def team(cli, each_database):
    """Clients for Ann, who is the admin, Bob and Cy."""
    return [add_user(cli, name, f"password of {name}") for name in ("ann", "bob", "cy")]


def listed_runs(http):
    return [run["id"] for run in http.get("/runs").json()]


def test_people_see_only_their_own_runs_and_only_admins_name_files(team, cli, tmp_path):
    ann, bob, cy = team
    nobody = client("/api")
    from_terminal = cli("run", "newsletter", "space", "--source", "sample", "--json").json["id"]
    run_id = bob.post("/runs", json=NEW_RUN).json()["id"]

    for other, status in [(ann, 404), (cy, 404), (nobody, 401)]:
        replies = [other.get(f"/runs/{run_id}"), other.get(f"/runs/{run_id}/events"), other.delete(f"/runs/{run_id}")]
        replies += [other.post(f"/runs/{run_id}/{verb}", json={}) for verb in ("cancel", "resume", "answer")]
        assert {reply.status_code for reply in replies} == {status}
    assert [listed_runs(http) for http in team] == [[from_terminal], [run_id], []]
    assert bob.get(f"/runs/{run_id}").json()["status"] == "queued"

    def start_from(http, path):
        return http.post("/runs", json={"crew": "newsletter", "inputs": {"topic": "ferry", "source": [str(path)]}})

    (tmp_path / "page.html").write_text(ferry_page(0))
    assert start_from(ann, tmp_path).status_code == 202
    for path in (tmp_path, tmp_path / "missing"):
        refused = start_from(bob, path)
        assert refused.status_code == 422 and "only an admin" in refused.text

    assert "only admin" in cli("users", "remove", "ann").err
    cli("users", "token", "cy", "--revoke")
    cli("users", "remove", "bob")
    assert [http.get("/runs").status_code for http in (bob, cy)] == [401, 401]
    assert listed_runs(add_user(cli, "bob", "another bob's password")) == []


@pytest.mark.slow
def test_logins_are_remembered_slowed_and_ended_by_a_new_password(team, cli):
    _, bob, _ = team
    browser = client()

    def log_in(name, password, path="/login"):
        return browser.post(path, data={"name": name, "password": password})

    assert browser.get("/?run=abc").headers["Location"] == "/login?run=abc"
    assert log_in("eve", "password of eve", "/register").status_code == 403
    accepted = log_in(" Bob", "password of bob", "/login?run=abc")
    assert accepted.headers["Location"] == "/?run=abc"
    assert all(part in accepted.headers["Set-Cookie"] for part in ("HttpOnly", "Max-Age=2592000", "SameSite=lax"))
    assert [browser.get(path).status_code for path in ("/", "/api/runs")] == [200, 401]
    assert browser.post("/logout", headers={"Origin": "https://other.example"}).status_code == 403

    for name in ("bob", '<b>"\x00'):
        assert [log_in(name, "a guess").status_code for _ in range(6)] == [401] * 5 + [429]
    assert "<b>" not in log_in('<b>"', "").text
    assert log_in("bob", "password of bob").status_code == 429
    cli("users", "passwd", "bob", stdin="a new password\n")

    assert (browser.get("/").status_code, bob.get("/runs").status_code) == (303, 401)
    assert log_in("bob", "a new password").status_code == 303


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("ANN", "long enough", "is taken"), ("a b", "long enough", "A name is"), ("bob", "short", "8 to 200")],
)
def test_a_bad_account_is_refused(cli, name, password, cause):
    cli("users", "add", "ann", stdin="long enough")

    outcome = cli("users", "add", name, stdin=password)

    assert outcome.status == 2 and cause in outcome.err
    assert cli("users", "list").out == "ann (admin)\n"


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP", "Via", "CF-Connecting-IP", None])
def test_without_accounts_a_visitor_behind_a_proxy_reaches_only_the_readers_pages(monkeypatch, write, header):
    write("config/publications/ferry.yaml", "title: Ferries\narchive: true")
    if not header:
        monkeypatch.setenv("CREWROOM_PUBLIC_URL", "https://news.example.org")
    visitor = client(**({header: "192.0.2.1"} if header else {}))

    assert [visitor.get(path).status_code for path in ("/", "/api/runs", "/p/ferry")] == [403, 403, 200]
    assert "crewroom users add" in visitor.post("/api/runs", json=NEW_RUN).text


@pytest.mark.parametrize("change", ["", " \n"])
def test_an_empty_change_is_no_approval(change):
    run_id = client().post("/api/runs", json=NEW_RUN).json()["id"]

    assert client().post(f"/api/runs/{run_id}/answer", json={"change": change}).status_code == 422
