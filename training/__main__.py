import json
import pickle
from pathlib import Path

import click

from adjudicator import captain
from training.stages import Run, battles, games, odds

SHIPPED = Path(captain.__file__).with_name("data") / "weights.json"


def save(run: Run, command: str, file: Path) -> None:
    """A row to a line."""
    rounded = {
        name: {layer: rows.astype(float).round(4).tolist() for layer, rows in learner.layers.items()}
        for name, learner in run.learners.items()
    }
    text = json.dumps({"made by": command, "weights": rounded}, separators=(",", ":"))
    file.write_text(
        text.replace("],", "],\n").replace("[[", "[\n[").replace('"weights"', '\n"weights"') + "\n"
    )


_blocks = click.IntRange(min=1)


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--battles",
    "battle_blocks",
    default=14,
    type=_blocks,
    show_default=True,
    help="Blocks of 12,000 battles.",
)
@click.option(
    "--odds", "odds_blocks", default=3, type=_blocks, show_default=True, help="Blocks of 10,000 battles."
)
@click.option(
    "--games", "game_blocks", default=110, type=_blocks, show_default=True, help="Blocks of 1,800 games."
)
@click.option(
    "--progress", default="build/training.pickle", type=click.Path(path_type=Path), show_default=True
)
@click.option("--out", default=SHIPPED, type=click.Path(dir_okay=False, path_type=Path))
def main(
    seed: int, battle_blocks: int, odds_blocks: int, game_blocks: int, progress: Path, out: Path
) -> None:
    """Trains the captain from nothing. A run that was stopped goes on from its PROGRESS file."""
    run = pickle.loads(progress.read_bytes()) if progress.exists() else Run.begin(seed)
    if run.seed != seed:
        raise click.UsageError(
            f"{progress} holds a run with the seed {run.seed}. Delete it, or name another file."
        )
    progress.parent.mkdir(parents=True, exist_ok=True)
    for begin, blocks in ((battles, battle_blocks), (odds, odds_blocks), (games, game_blocks)):
        name = begin.__name__
        if not (left := range(run.done.get(name, 0), blocks)):
            continue
        stage = begin(run, blocks)
        with click.progressbar(left, label=name, show_pos=True) as bar:
            for block in bar:
                stage(block)
                run.done[name] = block + 1
                (unfinished := progress.with_suffix(".part")).write_bytes(pickle.dumps(run))
                unfinished.replace(progress)
    sizes = f"--battles {battle_blocks} --odds {odds_blocks} --games {game_blocks}"
    save(
        run,
        f"python -m training --seed {seed} {sizes}",
        out,
    )
    click.echo(f"Wrote {out}. Delete {progress} before you train again.")


if __name__ == "__main__":
    main()
