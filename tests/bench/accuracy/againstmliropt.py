"""Checks that what a log with one banner a pass claims is what the log with both shows, or is unknown.

Usage: againstmliropt.py KERNELPAD MLIR-OPT RUNS
"""

import json
import random
import subprocess
import sys

BODIES = [
    "%r = arith.muli %a, %a : i32",
    "%z = arith.constant 0 : i32\n%r = arith.addi %a, %z : i32",
    "%x = arith.muli %a, %a : i32\n%y = arith.muli %a, %a : i32\n%r = arith.subi %x, %y : i32",
]
CALL = "%r = func.call @g(%a) : (i32) -> i32"
PASSES = ["cse", "canonicalize", "inline", "symbol-dce", "sccp", "convert-arith-to-llvm"]
PASSES += ["func.func(cse)", "func.func(canonicalize)", "builtin.module(func.func(cse))"]
PASSES += ['composite-fixed-point-pass{pipeline="canonicalize,cse"}', "sparsification-and-bufferization"]
FLAGS = ["", "--mlir-print-ir-module-scope", "--mlir-print-debuginfo --mlir-pretty-debuginfo"]


def module(rng: random.Random, may_nest: bool = True) -> str:
    bodies = {"private @g": rng.choice(BODIES), "@f": rng.choice([*BODIES, CALL, CALL])}
    text = "".join(
        f"func.func {name}(%a: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}\n" for name, body in bodies.items()
    )
    if may_nest and rng.random() < 0.2:
        text += f"module @m {{\n{module(rng, False)}}}\n"
    return text


def passes(command: list[str], source: str) -> list[dict[str, object]]:
    log = subprocess.run(command, input=source, capture_output=True, text=True, check=False).stderr
    listing = subprocess.run(
        [sys.argv[1], "passes", "--json", "-"], input=log, capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in listing.stdout.splitlines()]


def main() -> int:
    known = total = wrong = unmarked = plain_known = plain_total = 0
    for seed in range(int(sys.argv[3])):
        rng = random.Random(seed)
        inputs = [module(rng) for _ in range(rng.choice([1, 1, 2, 3]))]
        source = "// -----\n".join(inputs)
        # Other passes run where there is a nested module, and then nothing need mark where the next input starts.
        are_alike = len({"module @m" in each for each in inputs}) == 1
        pipeline = ",".join(rng.choices(PASSES, k=rng.randint(2, 8)))
        command = [sys.argv[2], "--mlir-disable-threading", "--split-input-file", *rng.choice(FLAGS).split()]
        command.append(f"--pass-pipeline=builtin.module({pipeline})")
        both = passes([*command, "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"], source)
        for when in ("before", "after"):
            truths = [each for each in both if each["when"] == when]
            for claim, truth in zip(passes([*command, f"--mlir-print-ir-{when}-all"], source), truths, strict=True):
                total += 1
                known += claim["changed"] is not None
                if source.count("@f(") == 1:
                    plain_total += 1
                    plain_known += claim["changed"] is not None
                if any(claim[key] not in (None, truth[key]) for key in ("changed", "added_lines")):
                    wrong += 1
                    unmarked += not are_alike
                    print(seed, command[3:], claim, truth["changed"], truth["added_lines"])
    print(f"{total} effects, {known} known, {wrong} wrong; with one @f, {plain_known} of {plain_total} known")
    print(f"{unmarked} of the wrong ones are in logs whose inputs go through different passes")
    return 1 if wrong > unmarked or 2 * plain_known <= plain_total else 0


if __name__ == "__main__":
    sys.exit(main())
