#!/usr/bin/env python3
"""Counts the files that `check` finds an error in, by the result that a KernelBench run has recorded for each.

The folder holds one folder for each run. No file is run.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from program import Report, parse_arguments, reports_of


def recorded_results(runs: Path) -> Iterator[tuple[Path, Report]]:
    for path in runs.glob("*/eval_results.json"):
        for level in re.findall(r"level(\d)", path.parent.name)[:1]:
            for problem, result in json.loads(path.read_text()).items():
                yield path.with_name(f"level_{level}_problem_{problem}_sample_0_kernel.py"), result
    for path in runs.glob("*/detailed_results.json"):
        for entry in json.loads(path.read_text())["results"]:
            if entry.get("eval_result"):
                yield path.with_name(f"problem_{entry['problem_id']}_kernel.py"), entry["eval_result"]


def outcome_of(result: Report) -> str:
    details = result.get("metadata", {})
    if "compilation_error" in details:
        return "the build failed"
    if re.search(r"incompatible function|module '", str(details.get("runtime_error", ""))):
        return "a call did not fit the binding"
    return "it worked" if result["correctness"] else "it failed otherwise"


def main() -> None:
    arguments = parse_arguments(__doc__)
    problems = reports_of(arguments.kernelpad, "check", arguments.folder)
    outcomes = {path: outcome_of(result) for path, result in recorded_results(arguments.folder) if path.exists()}
    severities = {(Path(problem["file"]), problem["severity"]) for problem in problems}
    for outcome, count in Counter(outcomes.values()).items():
        paths = [path for path, own in outcomes.items() if own == outcome]
        errors = sum((path, "error") in severities for path in paths)
        warnings = sum((path, "warning") in severities and (path, "error") not in severities for path in paths)
        print(f"{outcome}: {count} files, {errors} with an error, {warnings} with only a warning")


if __name__ == "__main__":
    main()
