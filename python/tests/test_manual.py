"""The README and docs/ are true: their examples run, their links lead somewhere, and what they name exists."""

import os
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from examples import MARKDOWN, Session, agrees, examples_of

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
# Their examples, like those in docs/internals, train, fuzz or measure, which takes minutes or outside data.
FOR_DEVELOPERS = {"benchmarks.md", "figures.md", "fuzzing.md", "releasing.md", "training.md"}
MANUAL = [ROOT / "README.md", *sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("internals/*.md"))]
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


def name(page):
    return str(page.relative_to(ROOT))


def is_for_users(page):
    return page.name not in FOR_DEVELOPERS and page.parent.name != "internals"


@pytest.fixture(scope="module")
def binary(program):
    """The binary that scripts/test built, or else the wheel's command."""
    return Path(os.environ.get("TALEWEFT_BINARY", program)).resolve()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    text = "The Berlin airlift began in June 1948. Pilots flew coal and flour into the city every day. " * 8
    for page in ("index", "airlift", "pilots"):
        article = f'<h1>The {page}</h1><p>{text}</p><p><a href="pilots.html">Pilots of the Berlin airlift</a></p>'
        (folder / f"{page}.html").write_text(f"<!doctype html><title>{page}</title><article>{article}</article>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("page", [page for page in MANUAL if is_for_users(page) and examples_of(page)], ids=name)
def test_examples(page, binary, site, tmp_path):
    for folder in ("samples", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    session = Session(tmp_path, binary, site)
    try:
        session.follow(examples_of(page))
    finally:
        session.close()


@pytest.mark.parametrize(
    ("shown", "printed", "expected"),
    [
        ("a 0.50 92.1%", "a 0.51 91.0%  \n\n", True),
        ("a\n  …\nd", "a\nb\nc\nd", True),
        ("a 0.50", "a 0.60", False),
        ("a 92.1%", "a 80.0%", False),
        ("352 tests", "354 tests", True),
        ("352 tests", "452 tests", False),
        ("in 1912", "in 1913", False),
        ("a 7", "a 8", False),
        ("a", "a\nb", False),
        ("", "note", False),
        ("a\n…\nd", "a\nb", False),
    ],
)
def test_comparing_output(shown, printed, expected):
    assert agrees(shown, printed) == expected


def links_of(text):
    parts = [part for token in MARKDOWN.parse(text) for part in token.children or ()]
    links = [urlsplit(link) for part in parts if (link := part.attrs.get("href") or part.attrs.get("src"))]
    return [link for link in links if not link.scheme]


def anchors_of(page):
    """As GitHub makes them."""
    tokens = MARKDOWN.parse(page.read_text())
    titles = [tokens[place + 1].children for place, token in enumerate(tokens) if token.type == "heading_open"]
    titles = ["".join(part.content for part in title).lower() for title in titles]
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_links():
    broken = []
    for page in {*MANUAL, *ROOT.glob("*.md"), *ROOT.glob("[!.]*/README.md")}:
        for link in links_of(page.read_text()):
            target = page.parent / unquote(link.path) if link.path else page
            if not target.exists() or (link.fragment and link.fragment not in anchors_of(target)):
                broken.append(f"{name(page)}: {link.geturl()}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    reached = [MANUAL[0]]
    for page in reached:
        linked = {(page.parent / link.path).resolve() for link in links_of(page.read_text())}
        reached += linked.intersection(MANUAL).difference(reached)
    assert [name(page) for page in MANUAL if page not in reached] == []


def test_the_manual_has_every_command_and_only_options_that_exist(binary):
    def help_of(*command):
        return subprocess.run([binary, *command, "--help"], check=True, capture_output=True, text=True).stdout

    rows = re.findall(r"^\| \[(`.*`)\]", (DOCS / "commands.md").read_text(), re.MULTILINE)
    commands = set(re.findall(r"^  (\S+)", help_of().split("Commands:")[1].split("\n\n")[0], re.MULTILINE)) - {"help"}
    assert set(re.findall("`(.*?)`", " ".join(rows))) == commands

    known = set(re.findall(OPTION, help_of() + "".join(map(help_of, commands))))
    for page in filter(is_for_users, MANUAL):
        parts = [part for token in MARKDOWN.parse(page.read_text()) for part in token.children or ()]
        code = [part.content for part in parts if part.type == "code_inline"]
        ours = [piece for piece in code if piece.startswith("--") or piece.split(" ")[0] in {"taleweft", *commands}]
        assert set(re.findall(OPTION, " ".join(ours))) - known == set(), name(page)
