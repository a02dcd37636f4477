"""Tiny corpora in each corpus's own format, and tiny pretrained models with random weights."""

import json
import lzma
import random
import string

import torch
from safetensors.torch import save_file

from taleweft_training.reader.atoms import Vocabulary
from taleweft_training.reader.pretrained import LAYER_PARTS, UNUSED_POSITIONS

PEOPLE = [("Ada", "Reed", "She"), ("Bo", "Lund", "He"), ("Ines", "Marsh", "She"), ("Omar", "Pike", "He")]
VERBS = {"baked": "bake", "sold": "sell", "carried": "carry", "found": "find"}
THINGS = ["bread", "soup", "rope"]
STORIES = 6


def story(generator):
    """Sentences of (form, lemma, upos, xpos, head, relation, supersense, brackets)."""
    (first, last, pronoun), thing = generator.choice(PEOPLE), generator.choice(THINGS)
    one, two = (
        (verb, VERBS[verb], "VERB", "VBD", 0, "root", "verb.contact", "") for verb in generator.sample([*VERBS], 2)
    )
    return [
        [
            (first, first, "PROPN", "NNP", 3, "nsubj", "noun.person", "(1-person"),
            (last, last, "PROPN", "NNP", 1, "flat", "_", "1)"),
            one,
            (thing, thing, "NOUN", "NN", 3, "obj", "noun.artifact", "(2-object)"),
            (".", ".", "PUNCT", ".", 3, "punct", "_", ""),
        ],
        [
            (pronoun, pronoun.lower(), "PRON", "PRP", 2, "nsubj", "_", "(1-person)"),
            two,
            ("it", "it", "PRON", "PRP", 2, "obj", "_", "(2-object)"),
            (".", ".", "PUNCT", ".", 2, "punct", "_", ""),
        ],
    ]


def tokenised(sentences):
    return "\n".join(" ".join(word[0] for word in sentence) for sentence in sentences)


def text_of(sentences):
    return tokenised(sentences).replace(" .", ".").replace("\n", " ")


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def conllu(stories):
    for name, sentences in stories.items():
        yield f"# newdoc id = {name}"
        for sentence in sentences:
            for number, (form, lemma, upos, xpos, head, relation, _, brackets) in enumerate(sentence, 1):
                misc = [f"Entity={brackets}"] * bool(brackets) + ["SpaceAfter=No"] * (number == len(sentence) - 1)
                features = "Tense=Past" if upos == "VERB" else "_"
                columns = [number, form, lemma, upos, xpos, features, head, relation, "_", "|".join(misc) or "_"]
                yield "\t".join(map(str, columns))
            yield ""


def write_litbank(folder, name, sentences):
    write(folder / "original" / f"{name}.txt", [text_of(sentences)])
    write(folder / "coref" / f"{name}.txt", [tokenised(sentences)])
    events = [f"{word[0]}\t{'EVENT' if word[2] == 'VERB' else 'O'}" for sentence in sentences for word in sentence]
    write(folder / "events" / f"{name}.tsv", events)
    # Sentence, first word, last word, and type. LitBank's only objects are vehicles.
    mentions = [(0, 0, 1, "PER"), (0, 3, 3, "VEH"), (1, 0, 0, "PER"), (1, 2, 2, "VEH")]
    rows = [
        f"MENTION\tT{key}\t{sentence}\t{first}\t{sentence}\t{last}\t-\t{kind}\tNOM\nCOREF\tT{key}\t{kind}-0"
        for key, (sentence, first, last, kind) in enumerate(mentions)
    ]
    write(folder / "coref" / f"{name}.ann", rows)


def write_gold(folder):
    generator = random.Random(0)
    for split, count in (("train", 5 * STORIES), ("dev", STORIES)):
        stories = {f"toy_{split}_{number}": story(generator) for number in range(count)}
        for corpus in ("ewt", "gum"):
            write(folder / corpus / f"{split}.conllu", conllu(stories))
        write(folder / "litbank" / f"{split}.ids", stories)
        senses = []
        for name, sentences in stories.items():
            write_litbank(folder / "litbank", name, sentences)
            senses += [f"{name}\t{n}\t{w[0]}\t{w[6]}" for n, sentence in enumerate(sentences) for w in sentence[:-1]]
        write(folder / "semcor" / f"{split}.tsv", senses)


def write_gap(folder):
    generator = random.Random(2)
    for split in ("train", "dev"):
        rows = ["ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref"]
        for number in range(STORIES):
            first, second = (story(generator) for _ in range(2))
            texts, names = (text_of(first), text_of(second)), [f"{it[0][0][0]} {it[0][1][0]}" for it in (first, second)]
            pronoun = first[1][0][0], texts[0].index(".") + 2
            cells = [f"{split}-{number}", " ".join(texts), *pronoun, names[0], 0, "TRUE"]
            if names[0] != names[1]:
                rows.append("\t".join(map(str, [*cells, names[1], len(texts[0]) + 1, "FALSE"])))
        write(folder / f"{split}.tsv", rows)


def write_texts(path, names):
    generator = random.Random(1)
    rows = [{"id": name, "text": text_of(story(generator))} for name in names]
    path.write_bytes(lzma.compress("".join(json.dumps(row) + "\n" for row in rows).encode()))


def write_pretrained(folder, family, width, layers, positions, heads=12):
    words = {word.lower() for word in (*(part for person in PEOPLE for part in person), *VERBS, *THINGS, "it")}
    letters = [prefix + letter for letter in string.ascii_lowercase for prefix in ("", "##")]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *sorted(words), *letters]
    generator = torch.Generator().manual_seed(width)
    positions += UNUSED_POSITIONS[family]
    weights = {
        f"embeddings.{name}_embeddings.weight": spread * torch.randn(rows, width, generator=generator)
        for name, rows, spread in (("word", len(pieces), 0.1), ("position", positions, 0.02), ("token_type", 1, 0.02))
    }
    shapes = {"embeddings.LayerNorm": (width,)}
    for layer in range(layers):
        ours = {"qkv": (width, width), "mix": (width, width), "up": (4 * width, width), "down": (width, 4 * width)}
        parts = {theirs: ours.get(name, (width,)) for name, names in LAYER_PARTS.items() for theirs in names.split()}
        shapes |= {f"encoder.layer.{layer}.{part}": shape for part, shape in parts.items()}
    for name, shape in shapes.items():
        # A norm's large gain lets the heads grow confident in few steps.
        gain, matrix = torch.full(shape, 4.0), 0.02 * torch.randn(shape, generator=generator)
        weights[f"{name}.weight"] = gain if len(shape) == 1 else matrix
        weights[f"{name}.bias"] = torch.zeros(shape[0])
    config = {
        "model_type": family,
        "vocab_size": len(pieces),
        "hidden_size": width,
        "intermediate_size": 4 * width,
        "num_hidden_layers": layers,
        "num_attention_heads": heads,
        "max_position_embeddings": positions,
        "layer_norm_eps": 1e-12 if family == "bert" else 1e-5,
    }
    write(folder / "config.json", [json.dumps(config)])
    prefix = "roberta." if family == "roberta" else ""
    save_file({prefix + name: value for name, value in weights.items()}, folder / "model.safetensors")
    Vocabulary.from_pieces(pieces).tokenizer.save(str(folder / "tokenizer.json"))
