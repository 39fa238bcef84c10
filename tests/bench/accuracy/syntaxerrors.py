#!/usr/bin/env python3
"""Compares the syntax errors of `check` with this Python's, on a folder's files and on copies with one token changed.

The files are compiled, and none is run.
"""

import io
import random
import tempfile
import tokenize
import warnings
from collections import Counter
from pathlib import Path

from program import parse_arguments, reports_of

CHANGES_PER_FILE = 3


def error_line_of(source: bytes) -> int | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, "file", "exec")
        except SyntaxError as error:
            return error.lineno or 1
    return None


def with_one_change(source: bytes, chance: random.Random) -> bytes:
    """A token is dropped, or takes the place of another."""
    text = source.decode()
    tokens = [each for each in tokenize.generate_tokens(io.StringIO(text).readline) if each.string.strip()]
    lines = text.split("\n")
    if tokens and (token := chance.choice(tokens)).start[0] == token.end[0]:
        line = lines[token.start[0] - 1]
        replacement = chance.choice(["", chance.choice(tokens).string])
        lines[token.start[0] - 1] = line[: token.start[1]] + replacement + line[token.end[1] :]
    return "\n".join(lines).encode()


def main() -> None:
    arguments = parse_arguments(__doc__)
    chance = random.Random(0)
    sources = sorted({source for path in arguments.folder.rglob("*.py") if (source := path.read_bytes()).isascii()})
    sound = [source for source in sources if error_line_of(source) is None]
    changed = [with_one_change(source, chance) for source in sound for _ in range(CHANGES_PER_FILE)]
    for title, texts in ("as they are", sources), ("changed", changed):
        with tempfile.TemporaryDirectory() as folder:
            for index, text in enumerate(texts):
                Path(folder, f"{index}.py").write_bytes(text)
            problems = reports_of(arguments.kernelpad, "check", folder)
        found = {int(Path(each["file"]).stem): each["line"] for each in problems if each["code"] == "syntax-error"}
        verdicts: Counter[str] = Counter()
        for index, text in enumerate(texts):
            if (line := error_line_of(text)) is None:
                verdicts["false alarm" if index in found else "sound"] += 1
            else:
                verdicts["missed" if index not in found else "same line" if found[index] == line else "other line"] += 1
        print(f"{len(texts)} files {title}: {dict(verdicts)}")


if __name__ == "__main__":
    main()
