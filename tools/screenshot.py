"""Take the README's picture of the replay, in real JupyterLab: `python -m tools.screenshot`."""

import tempfile
from pathlib import Path

from tools.browser import chromium, command, running_lab
from tools.lessons import ROOT

CELL = 'import mazelab as ml\n\nml.replay(ml.bfs(ml.example("article")), step=14, code=True)'

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1080, "height": 800}, device_scale_factor=2)
        lab.open(page, lab.write(CELL))
        command(page, "notebook:run-cell")
        page.locator(".ml-ran").first.wait_for()
        page.wait_for_timeout(500)
        page.locator(".jp-OutputArea-output").screenshot(path=ROOT / "docs" / "replay.png")
