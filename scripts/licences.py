"""Writes the licences of the crates in `cargo metadata`, which comes on stdin, to the file that is named."""

import json
import sys
from pathlib import Path
from typing import Any, TypeAlias

Crate: TypeAlias = dict[str, Any]

OUR_MIT = (Path(__file__).parents[1] / "LICENSE-MIT").read_bytes()


def shipped(crate: Crate) -> list[bytes]:
    """Also those of the C code that it bundles. The GPL covers only xz's tools, which are not built."""
    files = sorted(file for file in Path(crate["manifest_path"]).parent.rglob("*") if file.is_file())
    named = [file for file in files if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    return [file.read_bytes() for file in named if "GPL" not in file.name and file.suffix not in (".sh", ".rs")]


def borrowed(crate: Crate, crates: list[Crate]) -> list[bytes]:
    """The terms of a crate whose package has none: those of its repository, or else the licence's standard text."""
    alike = [other for other in crates if other["license"] == crate["license"]]
    sources = [other for other in alike if crate["repository"] and other["repository"] == crate["repository"]]
    if crate["license"] == "MPL-2.0":
        # Its text names no holder.
        sources += alike
    if texts := next(filter(None, map(shipped, sources)), None):
        return texts
    if "MIT" in crate["license"].replace("/", " OR ").split(" OR "):
        holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        return [f"Copyright (c) {holders}\n\n".encode() + OUR_MIT[OUR_MIT.index(b"Permission is") :]]
    sys.exit(f"{crate['name']} has no text of its licence, {crate['license']}; teach {__file__} where to find one")


def main() -> None:
    crates = [crate for crate in json.load(sys.stdin.buffer)["packages"] if crate["source"]]
    parts = []
    for crate in crates:
        heading = f"==== {crate['name']} {crate['version']}: {crate['license']} ====\n{crate['repository'] or ''}"
        parts += [heading.encode(), *(shipped(crate) or borrowed(crate, crates))]
    Path(sys.argv[1]).write_bytes(b"\n\n".join(parts))


if __name__ == "__main__":
    main()
