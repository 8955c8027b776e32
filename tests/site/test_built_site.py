"""Addresses, anchors and links of the built site."""

import json
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest

from calc.runner import load_calculator, run_calculator
from tests.support.site import CALCULATORS, PAGES

PUBLISHED = Path(__file__).with_name("published.txt").read_text("utf-8").split()


class PageParser(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.links, self.resources, self.headings = [], [], [], []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if "id" in attributes:
            self.ids.append(attributes["id"])
        if tag == "a" and "headerlink" in attributes.get("class", ""):
            self.headings.append(attributes["href"])
        if address := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.resources).append(address)


@pytest.fixture(scope="module")
def pages(site):
    return {f"/{address}": PageParser(site / address / "index.html") for address in PAGES}


def exists(site, pages, address):
    url = urlsplit(address)
    if url.path in pages:
        return not url.fragment or url.fragment in pages[url.path].ids
    return (site / url.path[1:]).is_file()


def test_every_published_address_still_exists(site, pages):
    assert [address for address in PUBLISHED if not exists(site, pages, address)] == []


def test_every_heading_is_published(pages):
    anchors = {path + heading for path, page in pages.items() for heading in page.headings}
    assert sorted(anchors - set(PUBLISHED)) == []


def test_ids_are_unique(pages):
    for path, page in pages.items():
        assert [each for each in set(page.ids) if page.ids.count(each) > 1] == [], path


def test_links_lead_somewhere_and_nothing_loads_from_another_host(site, pages):
    for path, page in pages.items():
        internal_links = [link for link in page.links if not urlsplit(link).netloc]
        assert [each for each in page.resources if urlsplit(each).netloc] == []
        broken = [
            a for a in internal_links + page.resources if not exists(site, pages, urljoin(path, a))
        ]
        assert broken == [], path


def test_every_link_with_numbers_is_valid_where_it_leads(pages):
    main = {
        f"/{page}": load_calculator(name)
        for page, name, scope in CALCULATORS
        if scope == "calculadora"
    }
    urls = [urlsplit(urljoin(path, link)) for path, page in pages.items() for link in page.links]
    with_numbers = [url for url in urls if url.query and not url.netloc]
    assert len(with_numbers) > 10
    for url in with_numbers:
        params = parse_qsl(url.query, keep_blank_values=True)
        texts = {name: text for name, text in params if "." not in name and name != "incrustar"}
        response = run_calculator(main[url.path], texts)
        assert (response.state, texts.keys() <= response.texts.keys()) == ("ready", True), url


def test_the_search_index_holds_no_calculator_output_and_the_manual_is_not_published(site):
    index = json.dumps(
        json.loads((site / "search/search_index.json").read_bytes()), ensure_ascii=False
    )
    assert "Reintentar" not in index
    assert "De cada 10 avisos, 8 son ciertos" not in index
    assert not any((site / directory).exists() for directory in ("dev", "scripts", "styles"))
