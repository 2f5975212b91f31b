"""Real JupyterLab in headless Chromium, for the tests, the benchmark and the README's picture."""

from __future__ import annotations

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

PATIENCE = 120  # Seconds.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # Follow the page's colour scheme.
    "notebook-extension/tracker": {"windowingMode": "none"},  # Render cells out of sight too.
}


def find_chromium() -> str | None:
    return (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


@dataclass
class Lab:
    """A running `mazelab lab`."""

    folder: Path
    url: str
    token: str

    def write(self, *sources: str) -> str:
        """Make a notebook of these code cells, and return its name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    def open(self, page: Page, name: str, file_browser: bool = False) -> None:
        workspace = secrets.token_hex(4)
        address = f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}"
        page.goto(address, timeout=PATIENCE * 1000)
        page.wait_for_function(
            "() => window.jupyterapp?.shell.currentWidget"
            "?.sessionContext?.session?.kernel?.status == 'idle'",
            timeout=PATIENCE * 1000,
        )
        if not file_browser:
            command(page, "application:toggle-left-area")


@dataclass
class Notebook:
    """An open notebook whose cells can be replaced, which is quicker than opening another."""

    page: Page

    def fill(self, *sources: str) -> None:
        self.page.evaluate(
            """(sources) => {
              const { sharedModel } = window.jupyterapp.shell.currentWidget.content.model;
              const old = sharedModel.cells.length;
              const cells = sources.map((source) => ({ cell_type: "code", source }));
              sharedModel.insertCells(old, cells);
              sharedModel.deleteCellRange(0, old);
            }""",
            list(sources),
        )

    def run(self, index: int) -> Locator:
        """Run one cell, and return its output."""
        self.page.evaluate(
            "i => { window.jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index
        )
        command(self.page, "notebook:run-cell")
        return self.page.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea")

    def comes_to_say(self, index: int, text: str) -> bool:
        """A widget's messages may reach the kernel after a cell has run, so ask more than once."""
        for _ in range(40):
            output = self.run(index)
            self.page.wait_for_timeout(100)
            if text in output.inner_text():
                return True
        return False


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's menu commands to its end."""
    run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
    page.evaluate(run, [name, arguments])


def click_cell(board: Locator, cell: tuple[int, int]) -> None:
    board.click(position=point_of(board, cell))


def point_of(board: Locator, cell: tuple[int, int]) -> Any:
    """Where a cell of the maze is drawn on its canvas."""
    at = {
        key: float(value)
        for key, value in board.evaluate("el => ({...el.dataset, lit: 0})").items()
    }
    row, col = cell[0] - at["top"] + 0.5, cell[1] - at["left"] + 0.5
    return {"x": at["margin"] + col * at["cell"], "y": at["margin"] + row * at["cell"]}


@contextmanager
def running_lab(scratch: Path) -> Iterator[Lab]:
    """Start `mazelab lab` with its files and all of Jupyter's settings under `scratch`."""
    for name, values in SETTINGS.items():
        path = scratch / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_CONFIG_DIR"]
    places += ["JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    options = ["--no-browser", "--ip", "127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly"]
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "mazelab", "lab", "course", *options],
            cwd=scratch,
            env=os.environ | {name: str(scratch / name) for name in places},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in (scratch / "server.log").read_text():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((scratch / "server.log").read_text())
            time.sleep(0.2)
        info = json.loads(
            next((scratch / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")).read_text()
        )
        yield Lab(scratch / "course", info["url"], info["token"])
    finally:
        server.terminate()
        server.wait(PATIENCE)
