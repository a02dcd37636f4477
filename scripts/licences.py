"""Writes the licences of the crates in `cargo metadata`, which comes on stdin, to the file that is named."""

import json
import sys
from pathlib import Path

parts = []
for crate in json.load(sys.stdin.buffer)["packages"]:
    if crate["source"]:
        parts.append(f"==== {crate['name']} {crate['version']}: {crate['license']} ====".encode())
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        licences = [file for file in files if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
        parts += [file.read_bytes() for file in licences if file.is_file()]
Path(sys.argv[1]).write_bytes(b"\n\n".join(parts))
