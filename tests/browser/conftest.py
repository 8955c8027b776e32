"""Chromium on the real runtime, under a sub-path. Without a browser these tests fail."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.reader import CalculatorPage
from tests.support.server import StaticServer
from tests.support.site import get_chromium_options

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**get_chromium_options())


@pytest.fixture
def server(site):
    with StaticServer(site) as server:
        yield server


@pytest.fixture
def new_reader(browser, server):
    """Takes Playwright's context options, and `timeouts` to override those of timeouts.js.

    A script error or a request to another host fails the test.
    """
    contexts, errors = [], []

    def record_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            errors.append(request.url)

    def record_error(web_error):
        # Leaving a page, or its server, cuts the search worker's loading short.
        if "Failed to execute 'importScripts'" not in web_error.error.stack:
            errors.append(web_error.error.stack)

    def create(timeouts=None, **options):
        defaults = {"permissions": ["clipboard-read", "clipboard-write"], "locale": "es-ES"}
        context = browser.new_context(**defaults | {"service_workers": "block"} | options)
        # The warm-up would add a second of processor time to every test.
        overrides = {"warmUp": 0} if timeouts is None else timeouts
        context.add_init_script(f"globalThis.timeoutOverrides = {json.dumps(overrides)}")
        context.on("request", record_request)
        context.on("weberror", record_error)
        contexts.append(context)
        return CalculatorPage(context.new_page(), server)

    yield create
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def reader(new_reader):
    return new_reader()
