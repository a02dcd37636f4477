"""Finds a Markdown page's examples and runs them, in order, in one scratch folder.

A fence's first word says what to do with it:

    sh        run it; it must succeed
    console   run each line after "$ ", and compare what it prints with the lines below
    python    run it, and compare what it prints with the comments that start a line
    text, json   data: save it under the fence's second word, if it has one

The second word `not-run` skips a fence. In shown output, a line with only "…" stands for any lines.
"""

import itertools
import json
import math
import os
import re
import subprocess
import sys
import time
from typing import NamedTuple

from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark").enable("table")
APP = "http://127.0.0.1:7341"
SITE = "https://example.org"
SPARK = "--master local[1] --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=1"
# Scores, and counts in the hundreds. Small counts and years must be exact.
ROUGH = r"-?\d+\.\d+%?|\b\d{3}\b"


class Example(NamedTuple):
    language: str
    name: str
    code: str


def examples_of(page):
    fences = [token for token in MARKDOWN.parse(page.read_text()) if token.type == "fence"]
    examples = [Example(*fence.info.partition(" ")[::2], fence.content) for fence in fences]
    return [example for example in examples if example.name != "not-run"]


def agrees(shown, printed):
    """Some numbers may differ a little, since two kinds of processor round differently and part on close calls."""

    def value(number):
        return float(number[:-1]) / 100 if number.endswith("%") else float(number)

    def pattern(line):
        if line.strip() == "…":
            return r"(?:.*\n)*?"
        return f"({ROUGH})".join(map(re.escape, re.split(ROUGH, line.rstrip()))) + "\n"

    lines = "".join(line.rstrip() + "\n" for line in printed.rstrip().splitlines())
    match = re.fullmatch("".join(map(pattern, shown.rstrip().splitlines())), lines)
    return bool(match) and all(
        math.isclose(value(ours), value(theirs), rel_tol=0.05, abs_tol=0.03)
        for ours, theirs in zip(re.findall(ROUGH, shown), match.groups(), strict=True)
    )


class Session:
    """A reader at a shell. `taleweft serve` goes to the background, and every address is turned to loopback."""

    def __init__(self, folder, binary, site):
        self.folder, self.server = folder, None
        self.addresses = {SITE: site, "0.0.0.0": "127.0.0.1"}
        self.environment = os.environ | {
            "PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}",
            "PYSPARK_PYTHON": sys.executable,
            "PYSPARK_SUBMIT_ARGS": f"{SPARK} pyspark-shell",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "no_proxy": "*",
        }

    def follow(self, examples):
        for language, run in itertools.groupby(examples, key=lambda example: example.language):
            if language == "python":
                # One process, so that each block sees the names of those before it.
                self.python("".join(example.code for example in run))
                continue
            for example in run:
                self.one(example)

    def one(self, example):
        match example.language:
            case "sh" if re.search(r"^taleweft serve\b.*\n\Z", example.code, re.MULTILINE):
                self.serve(example.code)
            case "sh":
                self.shell(example.code)
            case "console":
                before, *commands = re.split(r"^\$ ", example.code, flags=re.MULTILINE)
                assert not before, f"output without a command:\n{before}"
                for command, _, shown in (command.partition("\n") for command in commands):
                    self.compare(command, shown, self.shell(command))
            case "text" | "json":
                if example.language == "json":
                    json.loads(example.code)
                if example.name:
                    (self.folder / example.name).write_text(example.code)
            case _:
                raise AssertionError(f"no way to run a fence of {example.language!r}:\n{example.code}")

    def python(self, code):
        printed = self.run([sys.executable, "-c", code], code, stderr=subprocess.PIPE)
        self.compare(code, "\n".join(re.findall(r"^# ?(.*)", code, re.MULTILINE)), printed)

    def shell(self, code):
        return self.run(self.bash(code), code, stderr=subprocess.STDOUT)

    def serve(self, code):
        self.close()
        log = self.folder / ".server.log"
        code = re.sub(r"^taleweft serve", r"exec \g<0> --port 0 --no-browser", code, flags=re.MULTILINE)
        with log.open("w") as file:
            self.server = subprocess.Popen(self.bash(code), stdout=file, stderr=file, **self.where())
        deadline = time.monotonic() + 120
        while not (address := re.search(r"http://127\.0\.0\.1:\d+(?=/)", log.read_text())):
            assert self.server.poll() is None, f"{code}\n{log.read_text()}"
            assert time.monotonic() < deadline, f"no server came of:\n{code}"
            time.sleep(0.05)
        self.addresses[APP] = address[0]

    def close(self):
        if self.server:
            self.server.kill()
            self.server.wait()

    def bash(self, code):
        unknown = set(re.findall(r"https?://[\w.:-]+", code)) - set(self.addresses)
        assert not unknown, f"the test has no server for {unknown}; use {SITE}, or mark the fence not-run"
        for address, ours in self.addresses.items():
            code = code.replace(address, ours)
        return ["bash", "-euo", "pipefail", "-c", code]

    def where(self):
        return {"cwd": self.folder, "env": self.environment, "stdin": subprocess.DEVNULL}

    def run(self, command, code, stderr):
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=300, **self.where())
        assert done.returncode == 0, f"{code}\nfailed with:\n{done.stdout}{done.stderr or ''}"
        return done.stdout

    def compare(self, code, shown, printed):
        assert agrees(shown, printed), f"{code}\n\nThe page shows:\n{shown}\nBut it prints:\n{printed}"
