import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from papereval.core.store import MemoryStore
from papereval.errors import PaperEvalError
from papereval.fixtures import arxiv
from papereval.papers.links import download, parse_link, services, web
from papereval.papers.read import read_paper
from tests.support.servers import FakePreprints, Http, Loopback

FIRST, SECOND = b"%PDF-1.7 first %%EOF", b"%PDF-1.7 second %%EOF"
ID, DOI = "2101.00001", "10.1101/2020.01.02.123456"
either = pytest.mark.parametrize("name", [ID, DOI])


@pytest.fixture
def server(tmp_path):
    with FakePreprints({ID: [FIRST, SECOND], DOI: [FIRST, SECOND]}, cache=tmp_path) as fake:
        yield fake


def get(text, **options):
    return download(parse_link(text), **options)


def age(folder):
    for path in folder.rglob("*.*"):
        os.utime(path, (0, 0))


def intercept(server, prefix, *responses):
    """Answer the next requests for paths with this prefix."""
    usual, waiting = server.respond, list(responses)
    server.respond = lambda m, path, *rest: (
        waiting.pop(0) if waiting and path.startswith(prefix) else usual(m, path, *rest)
    )


@either
def test_the_newest_or_the_named_version_is_downloaded_once(server, name):
    assert [get(name).data, get(f"{name}v1").data] == [SECOND, FIRST]
    server.requests.clear()
    assert [get(name).data, get(f"{name}v1").data, get(f"{name}v2").data] == [SECOND, FIRST, SECOND]
    assert server.requests == []


def test_an_old_style_id_makes_a_plain_file_name(server):
    server.papers["math/0309136"] = [FIRST]
    assert get("math.GT/0309136") == ("arXiv-math_0309136v1.pdf", FIRST, "")


def test_a_named_old_version_is_not_taken_for_the_newest(server):
    get(f"{ID}v1")
    assert get(ID).data == SECOND


def test_a_new_version_is_noticed_a_day_later_but_a_project_keeps_to_its_own(server, tmp_path):
    store, third = MemoryStore(), b"%PDF-1.7 third %%EOF"
    get(ID, store=store)
    server.papers[ID].append(third)
    age(tmp_path)
    assert get(ID).data == third
    assert get(ID, store=store).data == SECOND


@pytest.mark.parametrize("text", ["2101.99999", f"{ID}v3", "10.64898/2026.01.02.654321", f"{DOI}v3"])
def test_an_unknown_paper_answers_200_and_is_not_found(server, text):
    with pytest.raises(PaperEvalError, match=f"{text}: not found"):
        get(text)


def test_a_short_link_is_tried_under_both_prefixes(server):
    server.papers["10.1101/2025.12.01.123456"] = [FIRST]
    assert get("biorxiv.org/cgi/content/short/2025.12.01.123456v1").data == FIRST


@either
@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (Http(403), "HTTP 403"),
        (Http(429, headers={"Retry-After": 3600}), "HTTP 429"),
        (Http(body="<html>Just a moment…</html>"), "not a PDF"),
        (Http(body=FIRST[:12]), "incomplete"),
        (Http(body=FIRST, headers={"Content-Length": 999}), "connection failed"),
        (Http(body=FIRST * 100, headers={"Content-Length": None}), "larger than the limit"),
    ],
)
def test_a_refused_pdf_gives_the_abstract_marked_as_such(server, tmp_path, monkeypatch, name, response, cause):
    monkeypatch.setattr(web, "MOST_BYTES", 1000)
    server.papers[name] = [response]
    file, data, warning = get(name)
    assert file.endswith("v1-abstract.md")
    assert b"Sleep & recall in shift workers" in data and b"(d = 0.62, p < 0.01)" in data
    assert warning.startswith("Abstract only") and cause in warning and "drop it in" in warning
    assert not list(tmp_path.rglob("*.pdf"))


def test_an_abstract_reads_as_a_paper_with_its_warning(server):
    server.papers[DOI] = [Http(403)]
    paper = read_paper(f"https://doi.org/{DOI}")
    assert (paper.title, paper.abstract) == ("Sleep & recall in shift workers", server.ABSTRACT.replace("\n", " "))
    assert any(warning.startswith("Abstract only") for warning in paper.warnings)


def test_a_redirect_is_followed_within_the_service(server):
    intercept(server, "/pdf", Http(301, headers={"Location": f"/pdf/{ID}v1"}))
    assert get(ID).data == FIRST


def test_a_redirect_to_another_host_is_not_requested(server):
    with Loopback(lambda *request: Http(body=FIRST)) as foreign:
        server.papers[ID] = [Http(302, headers={"Location": f"{foreign.url}/paper.pdf"})]
        assert "not the service's own address" in get(ID).warning
    assert foreign.requests == []


def test_a_redirect_loop_ends(server):
    server.papers[ID] = [Http(302, headers={"Location": f"/pdf/{ID}v1"})]
    assert "too many times" in get(ID).warning


def test_a_short_retry_after_is_obeyed(server):
    intercept(server, "/pdf", Http(503, headers={"Retry-After": 0}))
    assert get(ID).data == SECOND


@pytest.mark.parametrize("response", [Http(429), Http(body="<html>Down</html>"), Http(body="not XML")])
def test_arxiv_pdfs_come_even_when_its_api_does_not_answer(server, response):
    intercept(server, "/api", response, response)
    assert get(ID).data == SECOND
    with pytest.raises(PaperEvalError, match="not found"):
        get("2101.99999")


def test_arxiv_is_left_alone_after_a_403(server):
    intercept(server, "/api", Http(403))
    for text in (ID, "2101.00002"):
        with pytest.raises(PaperEvalError, match=r"403.*arxiv\.org/abs/.* drop it in"):
            get(text)
    assert len(server.requests) == 1


@either
def test_a_kept_copy_serves_when_the_service_is_down(server, tmp_path, name):
    get(name)
    age(tmp_path)
    server.respond = lambda *request: Http(500)
    assert get(name).data == SECOND


def test_a_cache_that_cannot_be_written_costs_only_the_copy(server, tmp_path):
    (tmp_path / "downloads").write_text("A file is in the way.")
    assert get(ID).data == SECOND


def test_requests_to_arxiv_are_paced_across_threads(server):
    usual, times = server.respond, []
    server.respond = lambda *request: times.append(time.monotonic()) or usual(*request)
    services.ARXIV.pace = 0.1
    with ThreadPoolExecutor() as pool:
        list(pool.map(get, [f"{ID}v1", f"{ID}v2"]))
    assert len(times) == 4
    assert all(later - earlier >= 0.1 for earlier, later in pairwise(times))


def test_the_fixture_command_fetches_the_five_papers(server, capsys):
    links = arxiv.links()
    server.papers |= {link.id: [FIRST, SECOND] for link in links[1:]}
    assert not arxiv.fetch()
    assert f"{links[0]}: not found" in capsys.readouterr().err
    server.papers[links[0].id] = [FIRST]
    assert arxiv.fetch()
    assert len(capsys.readouterr().out.splitlines()) == 5
