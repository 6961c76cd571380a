"""Setting PyTorch up for speed: compilation, CUDA graphs, and choosing kernels by timing them."""

import argparse
import ctypes
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
import torch._inductor.config
from torch import Tensor

TRIALS = 3


def configure(threads: int) -> None:
    # Set before the worker threads exist, since they inherit it.
    torch.set_flush_denormal(True)
    torch.set_num_threads(threads)
    torch._inductor.config.assert_indirect_indexing = False
    # conda-forge keeps Sleef outside libtorch, where generated kernels cannot link to it.
    # torch.compile then falls back silently to scalar loops, several times slower.
    sleef = Path(sys.prefix, "lib", "libsleef.so")
    if sleef.exists():
        ctypes.CDLL(str(sleef), ctypes.RTLD_GLOBAL)
        torch._inductor.config.cpp.vec_isa_ok = True


def open_device(arguments: argparse.Namespace) -> torch.device:
    """Call it after tokenising, which forks."""
    if arguments.device == "cuda" and not torch.cuda.is_available():
        raise SystemExit("--device cuda: PyTorch finds no GPU")
    configure(arguments.threads)
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.manual_seed(arguments.seed)
    return torch.device(arguments.device)


def compiled[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    optimised: Callable[P, R] = torch.compile(function, fullgraph=True, dynamic=False)
    return optimised


def seconds(run: Callable[[], object], device: torch.device) -> float:
    began = time.perf_counter()
    run()
    if device.type == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter() - began


class Replay:
    """Runs a function once per call. On CUDA, every call after the first replays a graph of it."""

    def __init__(self, run: Callable[[], object], device: torch.device) -> None:
        self._run = run
        self._device = device
        self._graph: torch.cuda.CUDAGraph | None = None

    def __call__(self) -> None:
        if self._device.type != "cuda":
            self._run()
        elif self._graph is not None:
            self._graph.replay()
        else:
            # Compilation and library start-up must be over before a capture begins.
            stream = torch.cuda.Stream()
            stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(stream):
                self._run()
            torch.cuda.synchronize()
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph, stream=stream):
                self._run()


class Fastest:
    """One call site's choice among kernels that give the same result, made on the first call."""

    def __init__(self, *kernels: Callable[..., Tensor]) -> None:
        self._kernels = kernels

    def __call__(self, *operands: Tensor) -> Tensor:
        if len(self._kernels) > 1:
            self._kernels = (min(self._kernels, key=lambda kernel: _best_time(kernel, operands)),)
        return self._kernels[0](*operands)


def _best_time(kernel: Callable[..., Tensor], operands: tuple[Tensor, ...]) -> float:
    device = operands[0].device
    # A kernel may write to its first operand.
    first = operands[0].clone()
    run = Replay(lambda: kernel(first, *operands[1:]), device)
    seconds(run, device)
    return min(seconds(run, device) for _ in range(TRIALS))
