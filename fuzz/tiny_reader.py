"""Cuts the reader down to a few kilobytes, as a seed: `tiny_reader.py READER SEED`. The fuzzer seals it anew."""

import json
import math
import sys
from pathlib import Path

HEADER, WIDTH, CLASSES = 24, 8, 6
PIECES = ["[UNK]", "[CLS]", "[SEP]", "ada", "tea", "##a", ".", '"']

whole = Path(sys.argv[1]).read_bytes()
start = HEADER + 8 + int.from_bytes(whole[HEADER : HEADER + 8], "little")
tensors = json.loads(whole[HEADER + 8 : start])
reader = json.loads(tensors.pop("__metadata__")["reader"])
window, width = tensors["encoder.positions"]["shape"]
sizes = {len(labels): CLASSES for labels in reader["labels"].values() if len(labels) > CLASSES}
sizes |= {len(reader["pieces"]): len(PIECES), window: 24, width: WIDTH, 3 * width: 3 * WIDTH, 4 * width: WIDTH}
sizes[tensors["parser.query.weight"]["shape"][0]] = WIDTH
reader |= {"pieces": PIECES, "heads": 2, "labels": {name: own[:CLASSES] for name, own in reader["labels"].items()}}

index, data = {"__metadata__": {"reader": json.dumps(reader)}}, b""
for name, tensor in tensors.items():
    if name.startswith("encoder.layers.0.") or not name.startswith("encoder.layers."):
        shape = [sizes.get(size, size) for size in tensor["shape"]]
        length = math.prod(shape) * (4 if tensor["dtype"] == "F32" else 1)
        index[name] = tensor | {"shape": shape, "data_offsets": [len(data), len(data) + length]}
        data += whole[start + tensor["data_offsets"][0] :][:length]
written = json.dumps(index, separators=(",", ":")).encode()
Path(sys.argv[2]).write_bytes(whole[:HEADER] + len(written).to_bytes(8, "little") + written + data)
