"""Where PyTorch runs: on a GPU if there is one."""

from typing import Any

import torch
from numpy.typing import NDArray

ON_GPU = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"

if ON_GPU:
    torch.set_float32_matmul_precision("high")


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=ON_GPU)


def lowest_precision() -> torch.autocast:
    """Also on a CPU that has instructions for bfloat16. Any other is many times slower with it."""
    return torch.autocast(
        DEVICE, torch.bfloat16, enabled=ON_GPU or torch.cpu.get_capabilities().get("avx512_bf16", False)
    )


def on_device(array: NDArray[Any]) -> torch.Tensor:
    return torch.from_numpy(array).to(DEVICE)
