"""The JavaScript client against the real service."""

import psutil
import pytest

from mischia.protocol import PROTOCOL
from support.proxy import nginx
from support.service import KEY, Service

TABLE = {"creatures": [{"id": "fighter", "side": "party"}, {"id": "ogre", "side": "foes"}]}
ENGAGE = {
    "protocol": 1,
    "id": "a",
    "table": TABLE,
    "event": {"type": "engage", "actor": "fighter", "target": "ogre"},
}


def connect(page, address, key=KEY):
    return page.evaluate(
        """(service) => {
          window.link = new client.Link(service);
          window.statuses = [];
          link.onStatus((status) => statuses.push(status));
          window.ask = (...words) => link.call(...words).catch((error) => error.cause);
          return link.settled();
        }""",
        {"address": address, "key": key},
    )


def resolve(page, request):
    return page.evaluate("(request) => ask('resolve', request)", request)


def test_it_resolves_and_leaves_the_pages_own_socket_io_alone(page, service):
    assert connect(page, f" {service.link} ", f"{KEY}\n") == "ok"
    assert resolve(page, ENGAGE)["kind"] == "done"
    assert page.evaluate("[typeof io, client.PROTOCOL]") == ["undefined", PROTOCOL]


def test_what_javascript_makes_of_data_arrives_as_python_expects_it(page, service):
    connect(page, service.url)
    reply = page.evaluate(
        """(request) => {
          Object.assign(request.table.creatures[0], { statuses: new Set(["poisoned"]), zone: undefined });
          return ask("resolve", { ...request, id: "è🐉🐉".slice(0, 4), misspelt: undefined });
        }""",
        ENGAGE,
    )
    assert (reply["kind"], reply["id"]) == ("done", "è🐉\ufffd")


def test_what_cannot_be_sent_is_not_and_the_link_lasts(page, service):
    connect(page, service.url)
    causes = page.evaluate(
        """() => {
          const loop = {};
          loop.loop = loop;
          const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
          const largest = new Uint8Array(link.hello.max_bytes - 5);
          const larger = new Uint8Array(largest.length + 1);
          const requests = [largest, larger, loop, { f() {} }, nested(97), nested(98)];
          return Promise.all(requests.map((request) => ask("hello", request).then((r) => r.kind ?? r)));
        }"""
    )
    assert causes == ["hello", "too_large", "unsendable", "unsendable", "hello", "unsendable"]
    assert page.evaluate("statuses") == ["ok"]


def test_a_wrong_key_or_address_is_the_status_and_the_cause(page, service):
    for address, status in [(service.url, "wrong_key"), ("not an address", "bad_address")]:
        assert connect(page, address, "wrong") == status
        assert resolve(page, ENGAGE) == status


def test_it_comes_back_after_an_outage_and_sends_nothing_late(page):
    with Service() as service:
        connect(page, service.url)
        psutil.Process(service.process.pid).suspend()
        assert page.evaluate("ask('hello', {id: 'slow'}, {timeout: 50})") == "timeout"
        page.evaluate("() => { window.inFlight = ask('hello', {id: 'in flight'}); }")
        service.kill()
        assert page.evaluate("inFlight") == "down"
        assert page.evaluate("ask('hello', {id: 'offline'})") == "down"

        service.start()
        page.wait_for_function("link.connected")
        assert resolve(page, ENGAGE)["kind"] == "done"
        service.wait_for("resolve 'a'")
        assert not any(word in service.output for word in ("'slow'", "'in flight'", "'offline'"))

        assert service.stop() == 0
        service.start()
        page.wait_for_function("statuses.length === 5")
        assert page.evaluate("statuses") == ["ok", "down", "ok", "down", "ok"]


def test_a_service_that_never_answers_is_down_by_our_own_deadline(page):
    with Service() as service:
        psutil.Process(service.process.pid).suspend()
        assert connect(page, service.url) == "down"


def test_a_closed_link_stays_closed(page, service):
    connect(page, service.url)
    assert page.evaluate("() => { const call = ask('survey'); link.close(); return call; }") == "down"
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert resolve(page, ENGAGE) == "closed"
    assert page.evaluate("statuses") == ["ok", "closed"]


@pytest.mark.proxy
def test_behind_nginx_a_fight_goes_on_at_the_other_process(page, tmp_path):
    with Service() as first, Service() as second, nginx(tmp_path, first, second) as url:
        assert connect(page, url) == "ok"
        state = resolve(page, ENGAGE)["state"]
        first.wait_for("resolve 'a'")
        first.kill()
        page.wait_for_function("statuses.length === 3")
        reply = resolve(page, ENGAGE | {"id": "b", "state": state, "event": {"type": "sync"}})
        assert [set(melee) for melee in reply["gm"]["view"]["melees"]] == [{"fighter", "ogre"}]
        second.wait_for("resolve 'b'")
