"""Starts editors on the screen, and times what they draw."""

import os
import shutil
import signal
import stat
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from report import NotMeasured
from screen import Box, Picture, Screen, differs, shows_text

LIMIT_SECONDS = 20
QUIET_SECONDS = 0.25
# Subpixel smoothing would give plain text coloured fringes.
FONT_SETTINGS = '<fontconfig><match target="font"><edit name="rgba"><const>none</const></edit></match></fontconfig>'


@dataclass(frozen=True)
class Editor:
    name: str
    command: tuple[str, ...]
    text: Box  # Text only, in a window of the default size: no bars, line numbers or minimap.
    line_prompt: tuple[str, ...] = ("ctrl+g",)
    new_line: tuple[str, ...] = ("End", "Return")
    save: tuple[str, ...] = ("ctrl+s",)
    paste: tuple[str, ...] = ("ctrl+v",)
    insert: tuple[str, ...] = ()


def installed_editors(kernelpad: Path) -> dict[str, Editor]:
    editors = [
        Editor("kernelpad", (str(kernelpad),), Box(90, 85, 990, 560)),
        Editor(
            "gVim",
            ("gvim", "--nofork", "-n"),
            Box(2, 70, 630, 455),
            ("shift+semicolon",),
            ("o",),
            ("Escape", "shift+semicolon", "w", "Return"),
            ("shift+apostrophe", "shift+equal", "p"),
            ("i",),
        ),
        Editor("Kate", ("kate", "--block"), Box(120, 110, 590, 485)),
    ]
    return {editor.name: editor for editor in editors if shutil.which(editor.command[0])}


def wait_for(is_done: Callable[[], object], failure: str, seconds: float = LIMIT_SECONDS) -> float:
    """The time at which is_done was first seen to hold."""
    deadline = time.perf_counter() + seconds
    while (now := time.perf_counter()) < deadline:
        if is_done():
            return now
        time.sleep(0.0003)
    raise NotMeasured(failure)


class Window:
    """A running editor. The last of its files is `path`."""

    def __init__(self, screen: Screen, editor: Editor, paths: list[Path], home: Path) -> None:
        self.screen, self.editor, self.path = screen, editor, paths[-1]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "LC_ALL": "C.UTF-8",
            "DISPLAY": screen.name,
            "CONDA_PREFIX": os.environ.get("CONDA_PREFIX", ""),
            "VIRTUAL_ENV": os.environ.get("VIRTUAL_ENV", ""),
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*editor.command, *paths],
            env=environment,
            cwd=home,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.at_rest = 0.0  # Milliseconds from the launch to the last change.
        self.frames: list[tuple[float, Picture]] = []  # Each change since the last watch began, with its time.
        self.watched = editor.text

    def close(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        wait_for(lambda: len(set(self.screen.picture(self.editor.text))) == 1, "the window stayed")

    def processor_ticks(self) -> int:
        if self.process.poll() is not None:
            raise NotMeasured(f"exit status {self.process.returncode}")
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]))

    def peak_megabytes(self) -> float:
        # Not getrusage(), whose figure includes this script's own memory at the fork.
        return int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024

    def has_closed(self, path: Path) -> bool:
        """Whether the program holds the file open for writing no longer."""
        for link in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                if link.lstat().st_mode & stat.S_IWUSR and link.samefile(path):
                    return False
        return True

    def watch(self, box: Box, action: Callable[[], object], must_change: bool) -> float:
        """The time of the last change in the box, once both it and the process have come to rest.

        Still pixels alone would miss colours that a background thread delivers late.
        """
        shown, ticks, changed = self.screen.picture(box), self.processor_ticks(), 0.0
        start = active = time.perf_counter()
        self.frames, self.watched = [], box
        action()
        while (now := time.perf_counter()) - start < LIMIT_SECONDS:
            if differs(shown, picture := self.screen.picture(box)):
                changed = active = now
                self.frames.append((now, picture))
            shown = picture
            if (used := self.processor_ticks()) > ticks + 1:
                ticks, active = used, now
            is_shown = not must_change or (changed and shows_text(shown))
            if now - active > (QUIET_SECONDS if is_shown else 3):
                if not is_shown:
                    raise NotMeasured("nothing was drawn")
                return changed
            time.sleep(0.002)
        raise NotMeasured(f"still busy after {LIMIT_SECONDS} s")

    def time_keys(self, *chords: str, box: Box | None = None) -> float:
        """Milliseconds from the keys to the last change that they cause."""
        pressed: list[float] = []

        def press() -> None:
            pressed.append(time.perf_counter())
            self.screen.press(*chords)

        return 1000 * (self.watch(box or self.editor.text, press, True) - pressed[0])

    def rest(self) -> None:
        self.watch(self.editor.text, lambda: None, False)

    def ask_for_line(self, line: int) -> None:
        """Leaves only Return to be pressed."""
        self.screen.press(*self.editor.line_prompt)
        self.rest()
        self.screen.type(str(line))

    def saved_text(self) -> bytes:
        before = self.path.stat().st_mtime_ns
        self.screen.press(*self.editor.save)
        wait_for(lambda: self.path.exists() and self.path.stat().st_mtime_ns != before, "nothing was saved")
        self.rest()
        return self.path.read_bytes()


class Desktop:
    """Gives each launch copies of its files, and a home folder as one earlier launch left it."""

    def __init__(self, screen: Screen, folder: Path, screenshots: Path | None) -> None:
        self.screen, self.folder, self.screenshots = screen, folder, screenshots
        self.home, self.files = folder / "home", folder / "files"

    def warm_home(self, editor: Editor) -> Path:
        warm = self.folder / f"home of {editor.name}"
        if not warm.exists():
            shutil.rmtree(self.home, ignore_errors=True)
            self.home.mkdir(mode=0o700)
            (self.home / ".fonts.conf").write_text(FONT_SETTINGS)
            with self.running(editor, [Path(shutil.copy(__file__, self.home))], editor.text):
                shutil.copytree(self.home, warm, symlinks=True, ignore=shutil.ignore_patterns("*.socket"))
        return warm

    @contextmanager
    def running(self, editor: Editor, paths: list[Path], box: Box) -> Iterator[Window]:
        window = Window(self.screen, editor, paths, self.home)
        try:
            window.at_rest = 1000 * (window.watch(box, lambda: None, True) - window.started)
            self.screen.focus(300, 300)
            yield window
        finally:
            window.close()

    @contextmanager
    def open(self, editor: Editor, paths: list[Path], title: str, box: Box | None, is_saved: bool) -> Iterator[Window]:
        warm = self.warm_home(editor)
        for folder in self.home, self.files:
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(warm, self.home, symlinks=True)
        self.files.mkdir()
        copies = [self.files / path.name for path in paths]
        for path, copy in zip(paths, copies, strict=True):
            if path.is_dir():
                shutil.copytree(path, copy)
            elif is_saved:
                shutil.copy(path, copy)
                os.sync()
            else:
                copy.hardlink_to(path)  # Never saved, and writing a gigabyte would disturb the timing.
        with self.running(editor, copies, box or editor.text) as window:
            try:
                yield window
            finally:
                if self.screenshots:
                    (self.screenshots / f"{title}, {editor.name}.xwd").write_bytes(self.screen.xwd[:])
