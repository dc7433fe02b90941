"""Writes the captain's weights."""

import json
from pathlib import Path

from adjudicator import captain
from adjudicator.captain.network import Weights
from adjudicator.rules.battlelands import Side

DATA = Path(captain.__file__).with_name("data")


def save(name: str, origin: str, tables: dict[str, dict[str, float]]) -> None:
    lines = [f"# `python -m benchmarks.captain.{origin}` rewrites this file."]
    for title, weights in tables.items():
        lines += ["", f"[{title}]"]
        for key, weight in weights.items():
            lines.append(f"{key if key.isidentifier() else json.dumps(key)} = {round(float(weight), 4)}")
    (DATA / f"{name}.toml").write_text("\n".join(lines) + "\n")


def save_networks(networks: dict[Side, Weights], file: Path) -> None:
    """A row to a line."""
    rounded = {
        side: {name: [[round(x, 3) for x in row] for row in rows] for name, rows in weights._asdict().items()}
        for side, weights in networks.items()
    }
    text = json.dumps(rounded, separators=(",", ":"))
    file.write_text(text.replace("],", "],\n").replace("[[", "[\n[") + "\n")
