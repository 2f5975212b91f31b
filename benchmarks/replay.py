"""Time the replay in real JupyterLab: `python -m benchmarks.replay`."""

from __future__ import annotations

import statistics
import tempfile
import time
from pathlib import Path

from tools.browser import chromium, command, running_lab

# Moves the real slider to 60 places. Reading a pixel back forces the canvas to finish drawing.
DRAG = """async () => {
  const slider = document.querySelector(".noUi-target").noUiSlider;
  const [root, board] = [".ml-replay", ".ml-board"].map((name) => document.querySelector(name));
  const last = slider.options.range.max;
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const times = [];
  for (let i = 1; i <= 60; i++) {
    await new Promise((done) => setTimeout(done, 60));
    const [step, began] = [Math.ceil((last * i) / 60), performance.now()];
    if (root.dataset.step == step) continue;
    slider.set(step);
    if (root.dataset.step != step) throw new Error("The replay did not follow the slider.");
    probe.drawImage(board, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    root.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}"""
CASES = [
    (6, 5, "open", 16),
    (25, 25, "open", 16),
    (101, 101, "scatter", 16),
    (101, 101, "corridors", 16),
]
CASES += [(1001, 1001, kind, 50) for kind in ("open", "scatter", "corridors")]


def main() -> None:
    print("| maze | run to first frame, s | step, median ms | worst ms | goal ms | median ÷ goal |")
    print("|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        chromium() as browser,
    ):
        for rows, cols, kind, goal in CASES:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            making = (
                f"import mazelab as ml\nml.replay\nmaze = ml.generate({rows}, {cols}, {kind!r})"
            )
            lab.open(page, lab.write(making, "ml.replay(ml.bfs(maze))"))
            command(page, "notebook:run-cell-and-select-next")
            began = time.perf_counter()
            command(page, "notebook:run-cell")
            page.locator(".ml-replay[data-step]").wait_for()
            waited = time.perf_counter() - began
            page.wait_for_timeout(500)
            times = page.evaluate(DRAG)
            median = statistics.median(times)
            figures = (
                f"{waited:.1f} | {median:.1f} | {max(times):.1f} | {goal} | {median / goal:.2f}"
            )
            print(f"| {rows}×{cols} {kind} | {figures} |", flush=True)
            command(page, "kernelmenu:shutdown")
            page.close()


if __name__ == "__main__":
    main()
