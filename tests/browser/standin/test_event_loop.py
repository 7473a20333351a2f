"""Playwright's sync API holds an event loop. This file runs after one that used it."""

from aiohttp import web


async def test_an_async_test_still_runs_after_browser_tests(aiohttp_client):
    client = await aiohttp_client(web.Application())
    assert (await client.get("/")).status == 404
