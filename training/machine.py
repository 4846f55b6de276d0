"""The device that the work runs on, and files that survive a crash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import torch

GPU = torch.cuda.is_available()
DEVICE = "cuda" if GPU else "cpu"

# A processor that only emulates bfloat16 is faster in float32.
TRAINING_DTYPE = torch.bfloat16 if GPU or torch.cpu._is_avx512_bf16_supported() else torch.float32
INFERENCE_DTYPE = torch.float16 if GPU else TRAINING_DTYPE

FILE_VERSION = 1


class InputError(Exception):
    """A fault in what the user gave, which needs no traceback."""


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise SystemExit(f"error: {error}") from error
    except KeyboardInterrupt:
        raise SystemExit("interrupted; repeat the command to resume") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Opens a file that takes the path's place only once it is whole."""
    part = path.with_name(path.name + ".part")
    with part.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Makes a rename last through a power cut, except on Windows and those file systems that refuse."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def save(path: Path, kind: str, contents: dict[str, Any]) -> None:
    with replacing(path) as file:
        torch.save({"kind": kind, "version": FILE_VERSION, **contents}, file)


def load(path: Path, kind: str) -> dict[str, Any]:
    """Reads what `save` wrote. The tensors are mapped from the file, on the processor."""
    try:
        contents: dict[str, Any] = torch.load(path, map_location="cpu", mmap=True)
    except RuntimeError as error:
        raise InputError(f"{path} is damaged, or is not a {kind}") from error
    if contents.get("kind") != kind or contents.get("version") != FILE_VERSION:
        raise InputError(f"{path} is not a {kind} of version {FILE_VERSION}")
    return contents
