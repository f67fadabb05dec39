"""Measurements as a Markdown table."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

HEADING = "| measure | measured | target | holds |\n|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    measure: str
    measured: str
    target: str = ""
    holds: bool | None = None
    """None where there is no target."""

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        return f"| {self.measure} | {self.measured} | {self.target} | {verdict} |"


def under(measure: str, value: float, limit: float, form: str, detail: str = "") -> Row:
    """`form` writes both the value and the limit."""
    measured = form.format(value) + (f" ({detail})" if detail else "")
    return Row(measure, measured, f"under {form.format(limit)}", value < limit)


def machine_row() -> Row:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return Row(
        "machine",
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}; load {os.getloadavg()[0]:.1f} before the run",
    )
