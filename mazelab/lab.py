"""Starting JupyterLab on a learner's copy of the course."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

from mazelab.course import copy_course

WELCOME = "notebooks/00-welcome.ipynb"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def launch(folder: Path, options: list[str]) -> int:
    """Copy the course and serve it until the learner stops JupyterLab."""
    from jupyterlab.labapp import LabApp

    for name in copy_course(folder):
        print(f"Kept your version of {name}", file=sys.stderr)
    os.chdir(folder)
    settings = [
        f"--LabApp.default_url=/lab/tree/{WELCOME}",
        "--ContentsManager.pre_save_hook=mazelab.lab.keep_stills",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings.append("--allow-root")
    given = {option.partition("=")[0] for option in options}
    settings = [setting for setting in settings if setting.partition("=")[0] not in given]
    LabApp.launch_instance([*settings, *options])  # type: ignore[no-untyped-call]
    return 0


def keep_stills(model: dict[str, Any], **kwargs: Any) -> None:
    """Before a save, drop each live view that has a picture with it.

    The view dies with the kernel, and would reopen as "model not found" in the picture's place.
    """
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    output["data"].pop(WIDGET_VIEW, None)
