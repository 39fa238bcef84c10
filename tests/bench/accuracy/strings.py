#!/usr/bin/env python3
"""Prints what is needed to judge the detection of kernels in a folder of Python, and how many are evaluated exactly.

A broad pattern picks the literals that may be code. Those that kernelpad has not found, and a random sample of those
that it found without a host, are printed for a reader to label. No file is run.
"""

import ast
import random
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from program import parse_arguments, reports_of

MAY_BE_CODE = re.compile(
    r"__global__|__device__|__kernel\b|#include\s*[<\"]|threadIdx|torch::Tensor|func\.func\s|;\s*\n\s*}"
)
SAMPLE_SIZE = 60


def candidates_in(path: Path) -> Iterator[tuple[int, int, str]]:
    """The first line, the last line and the text of each, without docstrings."""
    with warnings.catch_warnings(action="ignore"):
        try:
            pending: list[ast.AST] = [ast.parse(path.read_bytes())]
        except (SyntaxError, ValueError):
            return
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
            text = "".join(part for part in parts if isinstance(part, str))
            if MAY_BE_CODE.search(text):
                yield node.lineno, node.end_lineno or node.lineno, text
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            pending.extend(ast.iter_child_nodes(node))


def opening_of(text: str) -> str:
    return " ".join(text.split())[:90]


def main() -> None:
    arguments = parse_arguments(__doc__)
    paths = sorted(arguments.folder.rglob("*.py"))
    regions = [
        each for each in reports_of(arguments.kernelpad, "regions", arguments.folder) if each["file"].endswith(".py")
    ]
    starts = defaultdict(list)
    for region in regions:
        starts[Path(region["file"])].append(region["start_line"])
    found = 0
    for path in paths:
        for first, last, text in candidates_in(path):
            if any(first <= line <= last for line in starts[path]):
                found += 1
            else:
                print(f"not found: {path.name}:{first}: {opening_of(text)}")
    unhosted = [region for region in regions if region["reason"] != "argument"]
    for region in random.Random(0).sample(unhosted, min(SAMPLE_SIZE, len(unhosted))):
        lines = (
            Path(region["file"]).read_text(errors="replace").split("\n")[region["start_line"] - 1 : region["end_line"]]
        )
        print(f"sampled: {opening_of(' '.join(lines)[region['start_column'] - 1 :])}")
    extracted = reports_of(arguments.kernelpad, "extract", arguments.folder)
    sources = [each for each in extracted if each["argument"] in ("cpp_sources", "cuda_sources")]
    print(f"{len(paths)} files; {found} candidates found; {len(unhosted)} regions without a host")
    print(f"{sum(each['exact'] for each in sources)} of {len(sources)} arguments of load_inline are exact")


if __name__ == "__main__":
    main()
