"""Fit the scorers of generated stories, and measure the settings that turn their chances into steps.

The features come from the Rust example `weighing`, so they are written once. This needs no PyTorch.
"""

import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from taleweft_training.json_lines import rows_of
from taleweft_training.stories import examples
from taleweft_training.stories.facts import Row, counts_for
from taleweft_training.stories.regression import LEAST_EXAMPLES, fitted


@dataclass(frozen=True)
class Lesson:
    files: tuple[str, ...]
    examples: examples.Maker
    also_watched: tuple[str, ...] = ()
    least_examples: int = LEAST_EXAMPLES


# A scorer's features may rest on those before it.
LESSONS = {
    "topic": Lesson(("news-train", "wordings"), examples.documents("topic")),
    "storyline": Lesson(("news-train", "wordings"), examples.documents("storyline")),
    "presence": Lesson(("presence-train", "news-train", "wordings"), examples.presence),
    "sameness": Lesson(("sameness",), examples.judged("sameness")),
    "clarity": Lesson(("clarity",), examples.judged("clarity")),
    "episode": Lesson(("summaries",), examples.episodes, ("article",), least_examples=30),
    "article": Lesson(("lives-train", "histories-train"), examples.sentences("article")),
    "report": Lesson(("news-train",), examples.sentences("report")),
}
NEIGHBOURS = {
    "least_detail": 0.04,
    "least_source": 0.15,
    "least_clarity": 0.15,
    "least_gain": 0.02,
    "brevity": 0.3,
    "novelty": 0.5,
}


def told(topics: Sequence[Row], library: Path, example: Path, model: Row, scorers: Sequence[str]) -> Iterator[Row]:
    """What the example prints for each topic. The evidence is large, so it comes one topic at a time."""
    with tempfile.TemporaryDirectory() as folder:
        weights, queries = Path(folder, "weights.json"), Path(folder, "queries.txt")
        weights.write_text(json.dumps(model))
        queries.write_text("".join(f"{topic['query']}\n" for topic in topics), "utf-8")
        command = [str(example.resolve()), str(library), str(weights), *scorers]
        with queries.open() as given, subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE) as program:
            yield from map(json.loads, program.stdout or [])
        if program.returncode:
            raise subprocess.CalledProcessError(program.returncode, command)


def fit(labels: Path, library: Path, example: Path, weights: Path, scorers: Sequence[str] | None = None) -> None:
    if unknown := set(scorers or []) - LESSONS.keys():
        raise ValueError(f"there is no scorer {min(unknown)}: choose among {', '.join(LESSONS)}")
    model = json.loads(weights.read_text())
    for scorer in (name for name in LESSONS if not scorers or name in scorers):
        lesson, found = LESSONS[scorer], []
        topics = [topic for name in lesson.files for topic in rows_of(labels / f"{name}.jsonl")]
        watched = (scorer, *lesson.also_watched)
        for topic, printed in zip(topics, told(topics, library, example, model, watched), strict=True):
            evidence = {name: [row for row in printed["evidence"] if row["scorer"] == name] for name in watched}
            found += list(lesson.examples(topic, evidence))
        if not found:
            raise ValueError(f"{library} gives no example for {scorer}: it must have the labels' documents")
        result = fitted(found, lesson.least_examples)
        model["scorers"][scorer] = result.weights
        measured = {"examples": len(found), "explained": result.explained, "z": result.z}
        model.setdefault("measured", {})[scorer] = measured
        weights.write_text(json.dumps(model, indent=1) + "\n")
        print(f"{scorer}: {len(found)} examples, {len(result.weights)} weights, {result.explained:.0%} explained")


def vary(labels: Path, library: Path, example: Path, weights: Path, settings: Sequence[str] | None = None) -> None:
    model = json.loads(weights.read_text())
    sets = {kind: list(rows_of(labels / f"{kind}-dev.jsonl")) for kind in ("news", "lives", "histories")}
    changes: list[Row] = [{}]
    for name in (name for name in NEIGHBOURS if not settings or name in settings):
        changes += [{name: round(max(model["cover"][name] + sign * NEIGHBOURS[name], 0), 3)} for sign in (-1, 1)]
    for change in changes:
        figures = []
        for kind, topics in sets.items():
            stories = told(topics, library, example, model | {"cover": model["cover"] | change}, [])
            counts = sum((counts_for(it, own["told"]) for it, own in zip(topics, stories, strict=True)), Counter[str]())
            figures.append(f"{kind} {counts['told']}/{counts['facts']}, {counts['irrelevant']}/{counts['steps']} off")
        print(change or "as they are", *figures, sep="; ")
