"""The binary's reranker beside PyTorch's, on the same passages: how alike their scores are, and how fast."""

import json
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from taleweft_training.answers.examples import examples_of
from taleweft_training.answers.network import Network
from taleweft_training.answers.windows import batch_of, window_of
from taleweft_training.device import DEVICE
from taleweft_training.reader.pretrained import Pretrained

QUESTIONS, PASSAGES = 8, 32
# PyTorch gets batches of like lengths, so that it wastes little on padding.
BATCH = 8


@torch.inference_mode()
def compare(folder: Path, questions: Path, example: Path) -> None:
    reranker, examples = Pretrained(folder / "reranker"), examples_of(questions / "dev.jsonl.xz", 0)
    network, windows, asked = Network(reranker).to(DEVICE).eval(), [], []
    for at in range(0, QUESTIONS * PASSAGES, PASSAGES):
        own = [replace(it, question=examples[at].question) for it in examples[at : at + PASSAGES]]
        own.sort(key=lambda it: window_of(it, reranker.vocabulary).rows.shape[1])
        windows += [window_of(it, reranker.vocabulary) for it in own]
        asked.append((own[0].question, [(it.title, it.sentence) for it in own]))
    batches = [batch_of(windows[at : at + BATCH]) for at in range(0, len(windows), BATCH)]
    network.shared(batches[0])
    began = time.monotonic()
    theirs = torch.cat([network.ranker(network.shared(batch), batch.present)[1] for batch in batches]).cpu().numpy()
    seconds = time.monotonic() - began
    ours = json.loads(
        subprocess.run([example], input=json.dumps(asked).encode(), capture_output=True, check=True).stdout
    )
    for name, total in (("PyTorch", seconds), ("Taleweft", ours["seconds"])):
        print(f"{name}: {1000 * total / QUESTIONS:.0f} ms for {PASSAGES} passages")
    print(f"The scores differ by {np.abs(theirs - ours['scores']).mean():.2f} on average.")
