#!/usr/bin/env python3
"""Compares `kernelpad check --clangd` with nvcc on the cuda.cu of load_inline scripts. No script is run.

nvcc makes PTX with PyTorch's default flags, and `check --log` carries its first error to the script's line.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

TORCH_FLAGS = [
    "-std=c++20",
    "-arch=sm_80",
    "--expt-relaxed-constexpr",
    "-DTORCH_EXTENSION_NAME=extension",
    "-DTORCH_API_INCLUDE_EXTENSION_H",
    "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE",
    *(f"-D__CUDA_NO_{name}__" for name in ["HALF_OPERATORS", "HALF_CONVERSIONS", "HALF2_OPERATORS"]),
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
]


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout


def nvcc_log(kernelpad: str, script: Path, includes: list[str], logs: Path) -> str | None:
    """Empty if nvcc accepts the script's one cuda.cu; None if it has not exactly one."""
    kept = logs / str(script).replace("/", "_")
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            output_of(kernelpad, "extract", "--output", folder, script)
            sources = list(Path(folder).glob("*/cuda.cu"))
            if len(sources) != 1:
                return None
            flags = TORCH_FLAGS + [flag for include in includes for flag in ("-isystem", include)]
            run = subprocess.run(
                ["nvcc", "-ptx", "-w", *flags, "cuda.cu"], cwd=sources[0].parent, capture_output=True, text=True
            )
            kept.write_text(run.stdout + run.stderr if run.returncode else "")
    return kept.read_text()


def error_lines(report: str, code: str) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    for problem in map(json.loads, report.splitlines()):
        if problem["severity"] == "error" and problem["code"] == code:
            lines.setdefault(problem["file"], []).append(problem["line"])
    return lines


def outcome_of(kernelpad: str, script: Path, log: str, found: list[int]) -> str:
    if not log:
        return "nvcc accepts; clangd reports an error" if found else "both accept"
    first = next((line for line in log.splitlines() if "error" in line), "")
    placed = error_lines(output_of(kernelpad, "check", "--json", "--log", "-", script, text=first), "compiler")
    if not placed:
        return "nvcc fails outside the source; clangd " + ("reports an error" if found else "does not")
    return "first error found at its line" if placed[str(script)][0] in found else "first error not found at its line"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernelpad", default="build/kernelpad")
    parser.add_argument("--python", required=True, help="the Python that has PyTorch")
    parser.add_argument("--include", action="append", default=[], help="a folder of its headers, for nvcc")
    parser.add_argument("--logs", type=Path, required=True, help="a folder that keeps nvcc's answers between runs")
    parser.add_argument("scripts", nargs="+", type=Path)
    arguments = parser.parse_args()
    kernelpad = arguments.kernelpad
    arguments.logs.mkdir(exist_ok=True)
    logs = {script: nvcc_log(kernelpad, script, arguments.include, arguments.logs) for script in arguments.scripts}
    report = output_of(kernelpad, "check", "--json", "--clangd", "--python", arguments.python, *arguments.scripts)
    found = error_lines(report, "clangd")
    totals: Counter[str] = Counter()
    for script, log in logs.items():
        if log is not None:
            outcome = outcome_of(kernelpad, script, log, found.get(str(script), []))
            totals[outcome] += 1
            print(f"{script}: {outcome}")
    for outcome, count in totals.most_common():
        print(f"{count:5} {outcome}")


if __name__ == "__main__":
    main()
