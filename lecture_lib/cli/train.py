"""``lecture train``."""

import time
from pathlib import Path

import click

from lecture_lib.datasets.checkpoints import CHECKPOINTS, recipe_of, retrain


@click.command("train", epilog=f"NAME is one of: {', '.join(CHECKPOINTS)}.")
@click.argument("name", type=click.Choice(list(CHECKPOINTS)), metavar="NAME")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--epochs", type=click.IntRange(min=1), help="Instead of the recipe's own number.")
@click.option("--overwrite", is_flag=True, help="Replace PATH, once training has finished.")
def command(name: str, path: Path, epochs: int | None, overwrite: bool) -> None:
    """Retrain one of the models that come with the course, and save it as PATH.

    Until training finishes, the latest weights are kept beside PATH, as *.unfinished.npz.
    """
    from lecture_lib._progress import Progress
    from lecture_lib._saving import SaveableNetwork
    from lecture_lib._storage import replacing
    from lecture_lib.optim import Step

    unfinished = path.with_suffix(".unfinished.npz")
    for taken in (path, unfinished):
        if taken.exists() and not overwrite:
            raise FileExistsError(f"{taken} exists. Choose another name, or add --overwrite.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    unfinished.unlink(missing_ok=True)
    recipe, started = recipe_of(name), time.process_time()
    losses: list[float] = []
    latest: list[SaveableNetwork] = []  # a fit that is stopped returns nothing

    def watch(model: SaveableNetwork, step: Step) -> None:
        latest[:] = [model]
        bar.update(step.number, of=step.total)
        if step.validation_loss is not None:
            losses.append(step.validation_loss)
            model.save(unfinished, half=True)
            click.echo(
                f"epoch {step.epoch}: validation {recipe.report(step.validation_loss)} "
                f"after {time.process_time() - started:.0f} CPU seconds"
            )

    try:
        with Progress(f"Training {name}") as bar:
            model = retrain(recipe, epochs=epochs, watch=watch)
    except KeyboardInterrupt:
        for model in latest:
            model.save(unfinished, half=True)
            click.echo(f"Interrupted. The model so far is in {unfinished}.", err=True)
        raise click.exceptions.Exit(130) from None
    with replacing(path) as scratch:  # whatever it held: that was asked for
        model.save(scratch, half=True)
    unfinished.unlink(missing_ok=True)
    click.echo(f"Saved epoch {1 + losses.index(min(losses))} as {path}.")
