"""Time the replay, alone and inside real JupyterLab: `python -m benchmarks.replay`."""

from __future__ import annotations

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

import mazelab as ml
from tools.browser import Lab, chromium, command, running_lab

# Moves the slider to 60 places. Reading a pixel back forces the canvas to finish drawing.
DRAG = """async (last) => {
  const [root, board, widget, plain] = [".ml-replay", ".ml-board", ".noUi-target", "[type=range]"]
    .map((selector) => document.querySelector(selector));
  const move = (step) => {
    if (widget) return widget.noUiSlider.set(step);
    plain.value = step;
    plain.dispatchEvent(new Event("input"));
  };
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const times = [];
  for (let i = 1; i <= 60; i++) {
    await new Promise((done) => setTimeout(done, 60));
    const [step, began] = [Math.ceil((last * i) / 60), performance.now()];
    if (root.dataset.step == step) continue;
    move(step);
    if (root.dataset.step != step) throw new Error("The replay did not follow the slider.");
    probe.drawImage(board, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    root.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}"""
CASES = [(6, 5, "open"), (25, 25, "open"), (101, 101, "scatter"), (101, 101, "corridors")]
CASES += [(1001, 1001, kind) for kind in ("open", "scatter", "corridors")]


def drag(page: Page, last: int, goal: int) -> str:
    page.locator(".ml-replay[data-step]").wait_for()
    page.wait_for_timeout(500)
    times = page.evaluate(DRAG, last)
    median = statistics.median(times)
    return f"{median:.1f} ({median / goal:.2f}×); worst {max(times):.0f}"


def measure(page: Page, lab: Lab, rows: int, cols: int, kind: str) -> str:
    trace, goal = ml.bfs(ml.generate(rows, cols, kind)), 16 if rows <= 101 else 50
    ml.export(trace, lab.folder / "alone.html")
    page.goto((lab.folder / "alone.html").as_uri())
    alone = drag(page, len(trace), goal)

    making = f"import mazelab as ml\nml.replay\nmaze = ml.generate({rows}, {cols}, {kind!r})"
    lab.open(page, lab.write(making, "ml.replay(ml.bfs(maze))"))
    command(page, "notebook:run-cell-and-select-next")
    began = time.perf_counter()
    command(page, "notebook:run-cell")
    page.locator(".ml-replay[data-step]").wait_for()
    waited = time.perf_counter() - began
    inside = drag(page, len(trace), goal)
    command(page, "kernelmenu:shutdown")
    return f"| {rows}×{cols} {kind} | {goal} | {alone} | {inside} | {waited:.1f} |"


if __name__ == "__main__":
    print("| maze | goal, ms | a step alone, ms | a step in JupyterLab, ms | first frame, s |")
    print("| --- | --- | --- | --- | --- |")
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        chromium() as browser,
    ):
        for case in CASES:
            with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
                print(measure(page, lab, *case), flush=True)
