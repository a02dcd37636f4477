"""A DistilBERT that was tuned for sentiment, run in our own encoder."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn.functional import linear

from taleweft_training.appraisal.sentences import Floats
from taleweft_training.device import DEVICE, lowest_precision, on_device
from taleweft_training.reader.atoms import INPUTS, PIECE, Vocabulary
from taleweft_training.reader.encoder import SURFACES, Encoder, Shape
from taleweft_training.reader.export import EPSILON
from taleweft_training.reader.pretrained import body_of

FILES = ("config.json", "vocab.txt", "model.safetensors")
LAYER_PARTS = {
    "qkv": "attention.q_lin attention.k_lin attention.v_lin",
    "mix": "attention.out_lin",
    "norm1": "sa_layer_norm",
    "up": "ffn.lin1",
    "down": "ffn.lin2",
    "norm2": "output_layer_norm",
}
BATCH = 64


def encoder_of(theirs: dict[str, torch.Tensor], layers: int) -> Encoder:
    pieces, positions = (theirs[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position"))
    ours = {"pieces.weight": pieces, "positions": positions, "surface": torch.zeros(SURFACES, pieces.shape[1])}
    ours |= body_of(theirs, [f"transformer.layer.{number}" for number in range(layers)], LAYER_PARTS)
    encoder = Encoder(Shape(len(pieces), pieces.shape[1], layers, len(positions), EPSILON))
    encoder.load_state_dict(ours)
    return encoder.to(DEVICE).eval()


@torch.no_grad()
def log_odds(folder: Path, sentences: Sequence[str]) -> Floats:
    """That each sentence is positive."""
    stored = load_file(folder / "model.safetensors", DEVICE)
    theirs = {name.removeprefix("distilbert."): value for name, value in stored.items()}
    encoder = encoder_of(theirs, json.loads((folder / "config.json").read_bytes())["n_layers"])
    vocabulary = Vocabulary.from_pieces((folder / "vocab.txt").read_text("utf-8").rstrip("\n").split("\n"))
    windows = []
    for sentence in sentences:
        pieces = vocabulary.tokenizer.encode(sentence, add_special_tokens=False).ids[: len(encoder.positions) - 2]
        windows.append(np.zeros((len(pieces), INPUTS), np.int64))
        windows[-1][:, PIECE] = pieces
    lengths, odds = np.array([len(window) for window in windows]), np.zeros(len(windows))
    with lowest_precision():
        for part in np.array_split(np.argsort(lengths), len(windows) // BATCH + 1):
            inputs, present = vocabulary.framed([windows[number] for number in part], lengths[part].max() + 2)
            state = encoder(on_device(inputs), on_device(present))[:, 0]
            hidden = linear(state, theirs["pre_classifier.weight"], theirs["pre_classifier.bias"]).relu()
            scores = linear(hidden, theirs["classifier.weight"], theirs["classifier.bias"]).float()
            odds[part] = (scores[:, 1] - scores[:, 0]).cpu().numpy()
    return odds
