import json
import lzma

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from taleweft_training.answers import weights
from taleweft_training.answers.examples import examples_of
from taleweft_training.command import main
from taleweft_training.model_file import read_model
from toys import write_pretrained

TEXT = "Rain fell on the town. Ada Orwin opened the box in Hull. The box was empty."
ROW = {
    "source": "squad",
    "title": "The box",
    "text": TEXT,
    "questions": [
        {"question": "Who opened the box?", "answers": [[23, 32]]},
        {"question": "Where was the box opened?", "answers": [[51, 55]]},
        {"question": "Who made the box?", "answers": []},
    ],
}


def write_questions(folder):
    for split in ("train", "dev"):
        (folder / f"{split}.jsonl.xz").write_bytes(lzma.compress((json.dumps(ROW) + "\n").encode() * 30))


def test_answers_keep_their_words_when_names_go_into_brackets(tmp_path):
    write_questions(tmp_path)
    examples = examples_of(tmp_path / "train.jsonl.xz", 0)
    answers = {(it.question, "[" in it.sentence, it.sentence[slice(*it.answer)]) for it in examples if it.answer}
    right = [("Who opened the box?", "Ada Orwin"), ("Where was the box opened?", "Hull")]
    assert answers == {(question, bracketed, answer) for question, answer in right for bracketed in (False, True)}
    assert any(example.answer is None for example in examples)


def test_training_changes_the_extractor_and_leaves_the_reranker(tmp_path):
    source, work, width = tmp_path / "source", tmp_path / "work", 24
    write_pretrained(source, "bert", width, 2, 192)
    tensors = {f"bert.{name}": value for name, value in load_file(source / "model.safetensors").items()}
    tensors["bert.embeddings.token_type_embeddings.weight"] = torch.ones(2, width)
    for name, rows in (("bert.pooler.dense", width), ("classifier", 1)):
        tensors |= {f"{name}.weight": torch.eye(rows, width), f"{name}.bias": torch.zeros(rows)}
    save_file(tensors, source / "model.safetensors")
    write_questions(tmp_path)
    main(["answers", "fetch", str(work), "--source", str(source)])
    for steps in ("2", "4"):
        main(["answers", "train", str(work), str(tmp_path), "--steps", steps])
    main(["answers", "score", str(work), str(tmp_path), "--steps", "1"])
    main(["answers", "export", str(work), str(tmp_path / "answers.model")])
    stored, _ = read_model(tmp_path / "answers.model", "answers")
    assert not stored["ranker.layers.0.up.bias"].any()
    assert stored["extractor.layers.0.up.bias"].any()
    assert np.abs(stored["encoder.pieces.weight"]).max() == 31


def test_the_fit_finds_the_feature_that_tells():
    random = np.random.default_rng(0)
    features = [random.normal(size=(6, 2)) for _ in range(40)]
    groups = [(own, own[:, 0] == own[:, 0].max()) for own in features]
    for loss in (weights.choice_loss, weights.chance_loss):
        telling, noise = weights.fitted(groups, loss, 1.0)
        assert telling > 3 * abs(noise)
