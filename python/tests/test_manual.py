"""The README and docs/ are true: their examples run, their links lead somewhere, and they have every option."""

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
# Their examples install, train, fuzz or measure, which takes minutes or data that is not in the repository.
NOT_RUN = {"benchmarks.md", "figures.md", "fuzzing.md", "releasing.md", "training.md"}
MANUAL = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


def name(page):
    return str(page.relative_to(ROOT))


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


@pytest.mark.parametrize("page", [page for page in MANUAL if page.name not in NOT_RUN and examples_of(page)], ids=name)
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
    linked = {ROOT / link.path for link in links_of(MANUAL[0].read_text())}
    assert [name(page) for page in MANUAL[1:] if page not in linked] == []


def test_the_manual_and_the_help_have_the_same_commands_and_options(binary):
    def help_of(*command):
        return subprocess.run([binary, *command, "--help"], check=True, capture_output=True, text=True).stdout

    def pages_of(text):
        return {DOCS / (link.path or "commands.md") for link in links_of(text)}

    index, shared = (DOCS / "commands.md").read_text().split("## Shared options")
    rows = re.findall(r"^\| (\[(`.*`)\].*)", index, re.MULTILINE)
    pages = {command: pages_of(row) for row, names in rows for command in re.findall("`(.*?)`", names)}
    listed = help_of().split("Commands:")[1].split("\n\n")[0]
    assert set(pages) == set(re.findall(r"^  (\S+)", listed, re.MULTILINE)) - {"help"}

    options = {command: set(re.findall(rf"\n +(?:-\w, )?({OPTION})", help_of(command))) for command in pages}
    missing = []
    for command, own in pages.items():
        # Its own pages, those of the shared options, and those whose options its pages say that it takes.
        text = "".join(page.read_text() for page in own)
        borrowed = pages_of("\n\n".join(re.findall(r".*takes? the \[(?:options|filters).*", text)))
        text += shared + "".join(page.read_text() for page in borrowed | pages_of(shared))
        missing += [f"{command} {option}" for option in options[command] - set(re.findall(OPTION, text))]
    assert sorted(missing) == []

    known = set().union(*options.values())
    tables = [page.read_text() for page in set().union(*pages.values(), pages_of(shared))]
    cells = re.findall(r"^\|([^|]*)", "\n".join(tables), re.MULTILINE)
    assert set(re.findall(OPTION, " ".join(cells))) - known == set()
