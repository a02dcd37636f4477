"""Carry a work folder to a machine with a GPU and no network, in files of a limited size."""

import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from safetensors.numpy import load, load_file, save, save_file

from taleweft_training.model_file import LARGEST_WEIGHT, Tensors, dequantised, scale_name
from taleweft_training.work import made_by

# The steps in a row's standard deviation. Coarser steps pack tighter, and training undoes their noise.
TEACHER_STEPS, STUDENT_STEPS = 12, 24
UNUSED = ("lm_head", "pooler", "position_ids")
PART = "part-"


def rounded(tensors: Tensors, steps: int) -> Tensors:
    stored: Tensors = {}
    for name, values in tensors.items():
        if any(part in name for part in UNUSED):
            continue
        stored[name] = values
        if values.ndim == 2 and "position" not in name and "token_type" not in name:
            scales = np.maximum(values.std(1) / steps, np.abs(values).max(1) / LARGEST_WEIGHT).clip(1e-8)
            stored[name], stored[scale_name(name)] = np.rint(values / scales[:, None]).astype(np.int8), scales
    return stored


def pack(folder: Path, parts: Path, paths: list[Path], megabytes: int) -> None:
    if any(parts.glob(f"{PART}*")):
        raise ValueError(f"{parts} has the parts of another packing: name an empty folder")
    with TemporaryFile() as whole:
        with ZipFile(whole, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(made_by("gold", folder / "gold.pickle"), "gold.pickle", compresslevel=9)
            for path in sorted(made_by("fetch", folder / "pretrained").glob("*/*")):
                name = path.relative_to(folder).as_posix()
                if path.suffix == ".safetensors":
                    steps = TEACHER_STEPS if path.parent.name == "teacher" else STUDENT_STEPS
                    archive.writestr(name, save(rounded(load_file(path), steps)))
                else:
                    archive.write(path, name)
            for number, path in enumerate(paths):
                archive.write(path, f"texts/{number}-{path.name}")
        whole.seek(0)
        parts.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(iter(lambda: whole.read(megabytes * 10**6), b"")):
            (parts / f"{PART}{number:04}").write_bytes(content)
        print(f"{whole.tell() / 10**6:.0f} MB in {number + 1} parts")


def unpack(parts: Path, folder: Path) -> None:
    with TemporaryFile() as whole:
        for path in sorted(parts.glob(f"{PART}*")):
            with path.open("rb") as part:
                shutil.copyfileobj(part, whole)
        try:
            with ZipFile(whole) as archive:
                archive.extractall(folder)
        except (BadZipFile, OSError, EOFError, zlib.error) as error:
            raise ValueError(f"{parts} lacks a part, or has a damaged one: {error}") from error
    for path in folder.glob("pretrained/*/*.safetensors"):
        save_file(dequantised(load(path.read_bytes())), path)
