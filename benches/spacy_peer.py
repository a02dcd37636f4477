"""Time one of spaCy's pipelines on one thread: spacy_peer.py TEXTS.jsonl PIPELINE

It gets the texts in the way that is quickest on their start. That trial and loading are not timed.
Run it with a Python that has spaCy.
"""

import json
import os
import sys
import time
from pathlib import Path

SETTINGS = (("documents", 1), ("documents", 8), ("paragraphs", 16), ("paragraphs", 64), ("paragraphs", 256))
TRIAL_CHARACTERS = 30_000


def main(path: str, name: str) -> None:
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"))
    import spacy

    pipeline = spacy.load(name)

    def timed(texts: list[str], unit: str, batch: int) -> dict[str, float]:
        units = texts if unit == "documents" else [part for text in texts for part in text.split("\n\n")]
        began, began_cpu = time.perf_counter(), time.process_time()
        for _ in pipeline.pipe(units, batch_size=batch):
            pass
        return {"seconds": time.perf_counter() - began, "cpu_seconds": time.process_time() - began_cpu}

    documents = [json.loads(line)["text"] for line in Path(path).read_bytes().splitlines()]
    joined = "\0".join(documents)
    trial = joined[: min(TRIAL_CHARACTERS, len(joined) // 10)].split("\0")
    timed(trial, *SETTINGS[0])  # or the first setting alone would pay for filling the tokeniser's cache
    quickest = min(SETTINGS, key=lambda setting: timed(trial, *setting)["cpu_seconds"])
    print(json.dumps(timed(documents, *quickest)))


if __name__ == "__main__":
    main(*sys.argv[1:])
