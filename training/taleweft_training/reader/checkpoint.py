"""A network with its vocabulary and labels, and the two forms in which it is stored."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from taleweft_training.device import DEVICE
from taleweft_training.model_file import dequantised, read_model
from taleweft_training.reader.atoms import Vocabulary
from taleweft_training.reader.encoder import Shape
from taleweft_training.reader.export import ATTENTION_HEADS, EPSILON, KIND, LABELS_FILE, TOKENIZER_FILE, WEIGHTS_FILE
from taleweft_training.reader.labels import Labels
from taleweft_training.reader.network import Network


@dataclass
class Reader:
    network: Network
    vocabulary: Vocabulary
    labels: Labels


def save_reader(reader: Reader, folder: Path) -> None:
    """As a checkpoint: a folder with the weights in 16 bits."""
    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: value.half().cpu() for name, value in reader.network.state_dict().items()}, folder / WEIGHTS_FILE)
    (folder / LABELS_FILE).write_text(json.dumps(reader.labels, ensure_ascii=False, indent=0), "utf-8")
    reader.vocabulary.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def load_reader(path: Path, epsilon: float = EPSILON, dropout: float = 0.0, heads: int = ATTENTION_HEADS) -> Reader:
    """From a checkpoint's folder, or from an exported file, whose weights become floats again."""
    if path.is_dir():
        weights = load_file(path / WEIGHTS_FILE)
        vocabulary, labels = Vocabulary.from_file(path / TOKENIZER_FILE), json.loads((path / LABELS_FILE).read_bytes())
    else:
        stored, settings = read_model(path, KIND)
        weights = {name: torch.tensor(values) for name, values in dequantised(stored).items()}
        vocabulary, labels = Vocabulary.from_pieces(settings["pieces"]), settings["labels"]
    pieces, width = weights["encoder.pieces.weight"].shape
    layers = sum(name.endswith("qkv.bias") for name in weights)
    network = Network(Shape(pieces, width, layers, len(weights["encoder.positions"]), epsilon, dropout, heads), labels)
    network.load_state_dict(weights)
    return Reader(network.to(DEVICE), vocabulary, labels)
