"""Write an encoder of the careful reader's shape, for `speed.py --reader`: deep_reader.py FILE [WINDOW]

Random weights alone would cut sentences anywhere, and so time other windows than a trained model's. So eight random
layers, whose results are scaled to nothing, go before the built-in reader's four. Its positions are repeated.
"""

import sys
from pathlib import Path

import numpy as np

from harness import ROOT
from taleweft_training.model_file import Tensors, quantised, read_model, write_model

ADDED, LAYERS = 8, "encoder.layers."


def idle_layer(first: Tensors, random: np.random.Generator) -> Tensors:
    layer = dict(first)
    for part in ("qkv", "mix", "up", "down"):
        layer[f"{part}.weight"] = quantised({".weight": random.normal(size=first[f"{part}.weight"].shape)})[".weight"]
    for name in ("mix.scale", "mix.bias", "down.scale", "down.bias", "norm1.bias", "norm2.bias"):
        layer[name] = np.zeros_like(first[name])
    return layer | {name: np.ones_like(first[name]) for name in ("norm1.weight", "norm2.weight")}


def main(output: str, window: str = "384") -> None:
    tensors, settings = read_model(ROOT / "models/reader.model", "reader")
    layers: dict[int, Tensors] = {}
    for name in [name for name in tensors if name.startswith(LAYERS)]:
        number, part = name.removeprefix(LAYERS).split(".", 1)
        layers.setdefault(ADDED + int(number), {})[part] = tensors.pop(name)
    layers |= {number: idle_layer(layers[ADDED], np.random.default_rng(number)) for number in range(ADDED)}
    for kind in ("weight", "bias"):
        norm, last = f"encoder.norm.{kind}", layers[ADDED - 1]
        tensors[norm], last[f"norm2.{kind}"] = last[f"norm2.{kind}"], tensors[norm]
    tensors |= {f"{LAYERS}{number}.{part}": it for number, layer in layers.items() for part, it in layer.items()}
    positions = tensors["encoder.positions"]
    tensors["encoder.positions"] = np.resize(positions, (int(window), positions.shape[1]))
    write_model(Path(output), "reader", tensors, settings)


if __name__ == "__main__":
    main(*sys.argv[1:])
