"""The scenarios of the window. Each checks that it did what its rows say."""

import itertools
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from editors import Desktop, Editor, Window, wait_for
from inputs import (
    DUMPS,
    FOLDERS,
    KERNEL_LINE,
    LONG_LINES,
    MLIR,
    MLIR_LINE,
    NEEDLE,
    OTHER_TAB,
    PASTED,
    PYTHON,
    PYTHON_LINE,
    Inputs,
)
from report import Figures, NotMeasured, Scenario
from screen import CARET_WIDTH, Box, Picture, Screen, changed_ink, differs, is_coloured, is_dark, shows_text

# Places in kernelpad's window.
SOURCE = Box(45, 62, 545, 730)
SOURCE_TOP = Box(90, 125, 300, 400)  # Clear of dialogs and of the find bar.
PANE = Box(570, 62, 1005, 730)
PANE_TABS = Box(570, 30, 1005, 60)
FILES_PANEL = Box(0, 55, 235, 745)

# Seconds between keys, varied so that some keys arrive during work that an earlier one set off.
PAUSES = (0.03, 0.06, 0.12, 0.25)
LETTER_HEIGHT = 7  # In pixels, at the least.
CURSORS = 1000
SUMS = "7-7-7-7-7-7-7-7-7"


def expect(holds: object, failure: str) -> None:
    if not holds:
        raise NotMeasured(failure)


def launch(window: Window) -> Figures:
    """The first screen has its colours, and in kernelpad a script's pane or a dump's first passes."""
    is_own, is_script = window.editor.name == "kernelpad", window.path.suffix == ".py"
    left = window.watched.left

    def is_complete(picture: Picture) -> bool:
        def between(first: int, last: int) -> Picture:
            return [row[4 * (first - left) : 4 * (last - left)] for row in picture]

        if is_own and is_script and not is_coloured(between(PANE.left, PANE.right)):
            return False
        if is_own and "dump" in window.path.name:
            passes = between(left, FILES_PANEL.right)
            has_rows = len(set(passes)) > LETTER_HEIGHT
            return has_rows and not is_coloured(passes) and is_coloured(picture)
        return is_coloured(picture) if is_own or is_script else shows_text(picture)

    times = (when for when, picture in window.frames if is_complete(picture))
    first = next(times, None)
    if first is None:
        raise NotMeasured("no colours, pane or passes")
    if is_own and is_script:
        expect(is_coloured(window.screen.picture(PANE_TABS)), "no kernel pane")
    return [1000 * (first - window.started), window.at_rest, window.peak_megabytes()]


def go_to_end(window: Window) -> Figures:
    window.rest()
    return [window.time_keys("ctrl+End")]


def go_to_line(window: Window) -> Figures:
    with window.path.open("rb") as file:
        lines = sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))
    below_prompt = window.editor.text._replace(top=200)
    window.ask_for_line(lines * 3 // 4)
    window.rest()
    return [window.time_keys("Return", box=below_prompt)]


def blinking_part(window: Window, box: Box) -> Box:
    """Carets are all that changes in a window at rest."""
    window.rest()
    before = window.screen.picture(box)
    wait_for(lambda: changed_ink(before, window.screen.picture(box)), "no caret", 3)
    time.sleep(0.02)
    ink = changed_ink(before, window.screen.picture(box))
    if not ink:
        raise NotMeasured("no caret")
    return Box(box.left + ink.left, box.top + ink.top, box.left + ink.right, box.top + ink.bottom)


def find_caret(window: Window, box: Box) -> Box:
    caret = blinking_part(window, box)
    expect(caret.right - caret.left <= CARET_WIDTH, "no caret")
    return caret


def open_line(after: re.Pattern[bytes], window: Window) -> int:
    """Puts the caret on a new line, and gives its index."""
    source = window.path.read_bytes()
    line = source.count(b"\n", 0, next(after.finditer(source)).end()) + 1
    window.ask_for_line(line)
    window.screen.press("Return")
    window.rest()
    window.screen.press(*window.editor.new_line)
    return line


def time_echoes(text: str, caret: Box, screen: Screen) -> Figures:
    """A key has echoed when ink appears further right, so recolouring does not count."""
    cell = caret._replace(left=caret.right)
    delays = []

    def new_ink(before: Picture, box: Box) -> Box | None:
        return changed_ink(before, screen.picture(box))

    for key, pause in zip(text, itertools.cycle(PAUSES)):
        cell = cell._replace(right=cell.left + 16)
        blank, start = screen.picture(cell), time.perf_counter()
        screen.type(key)
        delays.append(1000 * (wait_for(partial(new_ink, blank, cell), "no echo") - start))
        time.sleep(0.02)
        ink = new_ink(blank, cell)
        cell = cell._replace(left=cell.left + (ink.right if ink else 0))
        time.sleep(pause - 0.02)
    return [statistics.median(delays), max(delays)]


def echo(after: re.Pattern[bytes], text: str, is_in_pane: bool, window: Window) -> Figures:
    line = open_line(after, window)
    if is_in_pane:
        window.rest()
        window.screen.press("F6")
    area = PANE if is_in_pane else SOURCE if window.editor.name == "kernelpad" else window.editor.text._replace(left=0)
    figures = time_echoes(text, find_caret(window, area), window.screen)
    expect(window.saved_text().split(b"\n", line + 1)[line].strip() == text.encode(), "the text went elsewhere")
    return figures


def echo_with_cursors(window: Window) -> Figures:
    """At the end of each of the first lines. The last of them is watched."""
    for _ in range(CURSORS - 1):
        window.screen.press("ctrl+alt+Down")
    window.screen.press("End", "Return")
    carets = blinking_part(window, SOURCE)
    figures = time_echoes(SUMS, find_caret(window, SOURCE._replace(top=carets.bottom - 12)), window.screen)
    expect(window.saved_text().count(SUMS.encode()) == CURSORS, "the text went elsewhere")
    return figures


def wait_for_clangd(window: Window) -> None:
    """Until the window's children have used no processor time for a second."""

    def ticks() -> int:
        tasks = Path(f"/proc/{window.process.pid}/task").glob("*/children")
        stats = [Path(f"/proc/{child}/stat").read_text() for task in tasks for child in task.read_text().split()]
        expect(stats, "no clangd")
        return sum(int(used) for stat in stats for used in stat.rpartition(")")[2].split()[11:13])

    before = -1
    time.sleep(1)
    while (now := ticks()) != before:
        before = now
        time.sleep(1)


def ask_clangd(window: Window) -> Figures:
    """From the last key until the list of members shows, and until the gutter marks a misspelt name."""
    screen = window.screen
    open_line(KERNEL_LINE, window)
    wait_for_clangd(window)
    caret = find_caret(window, SOURCE)
    below, gutter = (
        Box(caret.left + 60, caret.bottom + 4, caret.left + 200, caret.bottom + 30),
        caret._replace(left=0, right=4),
    )

    def time_until_change(box: Box, key: str) -> float:
        before, start = screen.picture(box), time.perf_counter()
        screen.type(key)
        return 1000 * (wait_for(lambda: before != screen.picture(box), f"no answer to {key}") - start)

    screen.type("if (dim3().x) {}")
    screen.press(*["Left"] * 4, "BackSpace", "BackSpace")
    wait_for_clangd(window)
    completion = time_until_change(below, ".")
    screen.type("x")
    screen.press("Escape")
    wait_for_clangd(window)
    return [completion, time_until_change(gutter, "q")]


def edit_and_save(window: Window) -> Figures:
    """From a key that edits until the new file is in place, flushed and closed."""
    size = window.path.stat().st_size
    window.rest()
    start = time.perf_counter()
    window.screen.press(*window.editor.insert, "x", *window.editor.save)
    wait_for(lambda: window.path.exists() and window.path.stat().st_size == size + 1, "nothing was saved")
    saved = wait_for(partial(window.has_closed, window.path), "the file stayed open")
    return [1000 * (saved - start)]


def paste(pasted: Path, window: Window) -> Figures:
    command = ["xclip", "-display", window.screen.name, "-selection", "clipboard", "-quiet", str(pasted)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as owner:
        try:
            wait_for(window.screen.has_clipboard, "nothing was copied")
            window.rest()
            figures = [window.time_keys(*window.editor.paste), window.peak_megabytes()]
        finally:
            owner.terminate()
    expect(len(window.saved_text()) > pasted.stat().st_size, "nothing was pasted")
    return figures


def switch_tabs(window: Window) -> Figures:
    """The slower of the two directions."""
    window.rest()
    return [max(window.time_keys("ctrl+Tab") for _ in range(2))]


def find(window: Window) -> Figures:
    """The search runs as one types, so the query has a tail that spoils it until the timed key."""
    window.rest()
    window.screen.press("ctrl+f")
    window.screen.type("qzqz")
    window.screen.press("Home")
    window.screen.type(NEEDLE)
    window.screen.press("shift+End")
    window.rest()
    return [window.time_keys("Delete")]


def replace_all(window: Window) -> Figures:
    window.rest()
    window.screen.press("ctrl+h")
    window.screen.type("float")
    window.screen.press("Tab")
    window.screen.type("real_t")
    window.rest()
    taken = window.time_keys("ctrl+Return")
    expect(b"float" not in window.saved_text(), "not all were replaced")
    return [taken]


def change_theme(window: Window) -> Figures:
    window.rest()
    window.time_keys("ctrl+comma")
    window.screen.focus(512, 384)
    window.rest()
    window.screen.press("alt+t")
    taken = window.time_keys("d", box=SOURCE_TOP)
    expect(is_dark(window.screen.picture(SOURCE_TOP)), "it stayed light")
    return [taken]


def copy_as_html(window: Window) -> Figures:
    window.rest()
    screen = window.screen
    before, start = screen.picture(SOURCE_TOP), time.perf_counter()
    screen.press("ctrl+shift+c", "Next", "Next")
    answered = wait_for(lambda: differs(before, screen.picture(SOURCE_TOP)), "no answer")
    copied = wait_for(screen.has_clipboard, "nothing was copied")
    return [1000 * (answered - start), 1000 * (copied - start)]


def scan_folder(window: Window) -> Figures:
    """From the launch until the panel's count of the files read stops changing."""
    expect(shows_text(window.screen.picture(FILES_PANEL._replace(top=600))), "no list of files")
    return [window.at_rest]


def window_scenarios(desktop: Desktop, editors: dict[str, Editor], inputs: Inputs) -> list[Scenario]:
    def scenario(
        rows: list[str],
        act: Callable[[Window], Figures],
        names: Iterable[str],
        is_saved: bool = False,
        /,
        **peers: Iterable[str],
    ) -> Scenario:
        """Each keyword names a peer, with the inputs that it gets."""

        def prepare(program: str, name: str) -> Callable[[], Figures] | None:
            if program != "kernelpad" and name not in peers.get(program, ()):
                return None
            paths = [inputs.path(each) for each in ([OTHER_TAB, name] if act is switch_tabs else [name])]
            desktop.warm_home(editors[program])

            def once() -> Figures:
                box = FILES_PANEL if act is scan_folder else None
                if name in DUMPS:
                    box = editors[program].text._replace(left=0)  # With the names of the passes.
                with desktop.open(editors[program], paths, f"{rows[0]}, {name}", box, is_saved) as window:
                    return act(window)

            return once

        return Scenario(rows, names, prepare)

    def typing(place: str, after: re.Pattern[bytes], text: str, is_in_pane: bool, **peers: Iterable[str]) -> Scenario:
        rows = [f"echo {place}, median", f"echo {place}, worst"]
        return scenario(rows, partial(echo, after, text, is_in_pane), PYTHON, True, **peers)

    files, ends = PYTHON | MLIR | LONG_LINES, ["8 KB .py", "5 MB .py"]
    return [
        scenario(
            ["first screen", "screen at rest", "peak memory, MB"],
            launch,
            files | DUMPS,
            gVim=[*PYTHON, "10 MB .mlir", "100 MB .mlir", *LONG_LINES, "100 MB dump"],
            Kate=PYTHON,
        ),
        scenario(["Ctrl+End"], go_to_end, files, gVim=ends),
        scenario(["go to line"], go_to_line, PYTHON | MLIR),
        typing("in Python", PYTHON_LINE, SUMS, False, gVim=ends, Kate=ends),
        typing("in a kernel", KERNEL_LINE, SUMS, False, Kate=ends),
        typing("in the pane", KERNEL_LINE, SUMS, True),
        scenario(
            ["echo in MLIR, median", "echo in MLIR, worst"],
            partial(echo, MLIR_LINE, SUMS, False),
            MLIR | LONG_LINES,
            True,
            Kate=["10 MB .mlir"],
        ),
        scenario(
            ["echo with 1,000 cursors, median", "echo with 1,000 cursors, worst"],
            echo_with_cursors,
            ["500 KB .py", "100 MB .mlir"],
            True,
        ),
        scenario(["clangd's completion", "clangd's error"], ask_clangd, ["8 KB .py"], True),
        scenario(["edit and save"], edit_and_save, ["100 MB .mlir"], True, gVim=["100 MB .mlir"]),
        scenario(
            ["paste 21 MB", "paste 21 MB, peak memory, MB"],
            lambda window: paste(inputs.path(*PASTED), window),
            [OTHER_TAB],
            True,
            gVim=[OTHER_TAB],
        ),
        scenario(["tab switch"], switch_tabs, PYTHON),
        scenario(["find"], find, PYTHON | MLIR),
        scenario(["replace all"], replace_all, PYTHON, True),
        scenario(["theme change"], change_theme, PYTHON),
        scenario(["copy as HTML, next key", "copy as HTML, on the clipboard"], copy_as_html, PYTHON),
        scenario(["folder scan"], scan_folder, FOLDERS),
    ]
