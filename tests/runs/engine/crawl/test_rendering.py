"""Rendered pages, in a real Chromium. Starting it is slow, so most tests share one run."""

import socket
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from runs.engine.crawl.fetching import Fetcher
from runs.engine.messages import PageCaptured
from tests.support.engine import TARGET, run_job
from tests.support.pages import LOOPBACK, ending, logging_browser, needs_chromium, offices, recipe
from tests.support.resolver import Resolver
from tests.support.site import Reply, Site, redirect

pytestmark = needs_chromium

SECRET = "recipe-secret-91c2"
SCRIPT = "text/javascript"
INTRANET = f"intranet.{TARGET}"


def draw(*cities, links=()):
    return f"document.body.innerHTML = `{offices(*cities, links=links)}`"


def drawn(*cities, links=()):
    return f"<body><script>{draw(*cities, links=links)}</script>"


def prying(private, udp_port):
    """A page that tries every way of reaching a private listener, and draws itself when all have failed."""
    return f"""<body><iframe src="{private.url("/frame", INTRANET)}"></iframe>
    <link rel="preconnect" href="{private.url()}"><link rel="prefetch" href="{private.url("/prefetch")}">
    <script>
      const settled = (thing, ...events) => new Promise(done => events.forEach(e => thing.addEventListener(e, done)));
      const element = (tag, fields) => settled(
        document.body.appendChild(Object.assign(document.createElement(tag), fields)), "load", "error");
      const attempts = url => [
        element("img", {{src: url}}), element("script", {{src: url}}),
        element("link", {{rel: "stylesheet", href: url}}),
        fetch(url, {{mode: "no-cors"}}), fetch("/bounce?" + url, {{mode: "no-cors"}}),
        settled(new WebSocket(url.replace("http", "ws")), "close"), settled(new EventSource(url), "error"),
        settled(new Worker("/worker.js?" + url), "message"), navigator.sendBeacon(url),
      ];
      const call = new RTCPeerConnection({{iceServers: [
        {{urls: "stun:{private.address}:{udp_port}"}},
        {{urls: "turn:{private.address}:{private.port}?transport=tcp", username: "a", credential: "b"}},
      ]}});
      call.createDataChannel("");
      const urls = ["{private.url()}", "{private.url("/", INTRANET)}", "{private.url("/", "localhost")}"];
      Promise.allSettled([call.setLocalDescription(), ...urls.flatMap(attempts)]).then(() => {draw("Bern")});
    </script>"""


WORKER = """
const url = location.search.slice(1);
const socket = new Promise(done => { new WebSocket(url.replace("http", "ws")).onclose = done });
Promise.allSettled([socket, fetch(url, {mode: "no-cors"}), (async () => importScripts(url))()])
  .then(() => postMessage(0));
"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """One run of many recipes, and the listeners that it could have reached."""
    with ExitStack() as stack:
        site, cdn, other = (stack.enter_context(Site()) for _ in range(3))
        private = stack.enter_context(Site(address="127.0.0.2"))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind((private.address, 0))
        udp.setblocking(False)
        resolver = Resolver({TARGET: site.address, "cdn.test": cdn, "other.test": other})
        resolver.names |= {INTRANET: private, "localhost": private}
        stack.enter_context(pytest.MonkeyPatch.context()).setattr(socket, "getaddrinfo", resolver)

        cdn.pages["/app.js"] = Reply(draw("Bern", links=["/second"]), content_type=SCRIPT)
        site.pages = {
            "/robots.txt": "User-agent: *\nDisallow: /staff",
            "/first": f'<body><form><input name="email"><input type="password"></form>'
            f'<script src="{cdn.url("/app.js", "cdn.test")}"></script>',
            "/second": drawn("Zürich\\0\\ud800"),
            "/late": f"<body>{offices('Early')}<script>setTimeout(() => {{ {draw('Late')}; "
            "document.body.id = 'ready' }, 200)</script>",
            "/prying": prying(private, udp.getsockname()[1]),
            "/worker.js": Reply(WORKER, content_type=SCRIPT),
            "/bounce": lambda request: redirect(request.path.partition("?")[2]),
            "/inwards": redirect(private.url("/", INTRANET)),
            "/outwards": f"<script>location = '{other.url('/', 'other.test')}'</script>",
            "/to-staff": redirect("/staff"),
            "/broken": Reply(drawn("Bern"), status=503),
        }
        recipes = {
            "first": {"follow": "a", "wait_for": None, "headers": {"X-Key": SECRET}},
            "late": {"wait_for": "#ready"},
            **{name: {} for name in ("prying", "inwards", "outwards", "to-staff", "broken")},
        }
        pages = [
            recipe(site.url(f"/{name}", TARGET), **{"name": name, "render": True, "wait_for": "li", **changes})
            for name, changes in recipes.items()
        ]
        program, launches = logging_browser(tmp_path_factory.mktemp("browser"))
        run = run_job(pages=pages, environment=LOOPBACK | {"HARVESTVIEW_BROWSER": str(program)})
        yield SimpleNamespace(
            run=run, launches=launches, resolver=resolver, site=site, cdn=cdn, other=other, private=private, udp=udp
        )


def records(world, name):
    return [value.partition(": ")[2] for value in world.run.values("record") if value.startswith(f"{name}: ")]


def test_pages_drawn_by_scripts_are_read_and_their_links_followed(world):
    assert records(world, "first") == ["Bern", "Zürich?"]
    assert ending(world.run, "page:first") == ("completed", None, None)
    steps = [event.type for event in world.run.events if event.data.get("recipe") == "first"]
    assert steps == ["page.rendered", "page.fetched", "page.extracted"] * 2


def test_wait_for_holds_the_reading_back(world):
    assert records(world, "late") == ["Late"]


def test_one_browser_serves_the_whole_run(world):
    assert len(world.launches.read_text().split()) == 1


def test_nothing_that_a_page_loads_reaches_a_private_address(world):
    assert records(world, "prying") == ["Bern"]
    assert world.private.connections == []
    with pytest.raises(BlockingIOError):
        world.udp.recv(1)
    (event,) = (e for e in world.run.events if e.type == "page.rendered" and e.data["recipe"] == "prying")
    assert event.data["refused"] == ["127.0.0.2", INTRANET, "localhost"]


@pytest.mark.parametrize(
    ("name", "reason", "cause"),
    [
        ("inwards", "address-refused", "address-refused"),
        ("outwards", "out-of-scope", "out-of-scope"),
        ("to-staff", "robots-disallowed", "robots-disallowed"),
        ("broken", "http-503", "http-status"),
    ],
)
def test_a_rendered_page_obeys_the_rules_of_a_fetched_one(world, name, reason, cause):
    assert ending(world.run, f"page:{name}") == ("failed", reason, cause)
    assert (world.other.requests, "/staff" in world.site.paths) == ([], False)


def test_the_browser_asks_for_nothing_of_its_own_accord(world):
    named_by_pages = {TARGET, "cdn.test", "other.test", INTRANET, "localhost"}
    assert set(world.resolver.asked) <= named_by_pages


def test_a_recipes_headers_stay_with_its_site(world):
    assert [request.headers["X-Key"] for request in world.site.requests if request.path == "/second"] == [SECRET]
    assert [request.headers["X-Key"] for request in world.cdn.requests] == [None]
    assert SECRET not in repr(world.run.messages)


def test_a_page_that_is_never_drawn_times_out_and_the_browser_goes_on(site, monkeypatch):
    site.pages = {"/blank": "<p>Loading", "/frozen": "<p>Loading<script>for (;;);</script>", "/sound": drawn("Bern")}
    # Only the page that is about a limit has it shortened, so that a slow machine fails no other.
    limits = {"/blank": (0.1, 60), "/frozen": (60, 1.5), "/sound": (60, 60)}
    admit = Fetcher.admit

    def set_limits(fetcher, url):
        wait_for, render = limits[urlsplit(url).path]
        monkeypatch.setattr("runs.engine.crawl.rendering.WAIT_FOR_SECONDS", wait_for)
        monkeypatch.setattr("runs.engine.crawl.tab.RENDER_SECONDS", render)
        return admit(fetcher, url)

    monkeypatch.setattr(Fetcher, "admit", set_limits)
    pages = [recipe(site.url(path, TARGET), name=path[1:], render=True, wait_for="li") for path in site.pages]
    run = run_job(pages=pages, environment=LOOPBACK)
    assert ending(run, "page:blank") == ending(run, "page:frozen") == ("failed", "render-timeout", "render-timeout")
    assert "wait_for 'li'" in run.finished["page:blank"].detail
    assert [page.recipe for page in run.of(PageCaptured) if "Loading" in page.html and not page.worked] == ["blank"]
    assert run.values("record") == ["sound: Bern"]
