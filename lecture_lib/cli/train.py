"""``lecture train``."""

import math
import time
from pathlib import Path

import click


@click.command("train")
@click.argument("name", type=click.Choice(["feedforward", "rnn", "lstm"]))
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--epochs", type=click.IntRange(min=1), help="Instead of the recipe's own number.")
@click.option("--overwrite", is_flag=True, help="Replace PATH, once training has finished.")
def command(name: str, path: Path, epochs: int | None, overwrite: bool) -> None:
    """Retrain one of the course's Shakespeare language models and save it as PATH.

    Until training finishes, the latest weights are kept beside PATH, as *.unfinished.npz.
    """
    from lecture_lib._progress import Progress
    from lecture_lib._storage import replacing
    from lecture_lib.datasets.pretrained_lm import retrain
    from lecture_lib.lm.neural import NeuralLM
    from lecture_lib.optim import Step

    unfinished = path.with_suffix(".unfinished.npz")
    for taken in (path, unfinished):
        if taken.exists() and not overwrite:
            raise FileExistsError(f"{taken} exists. Choose another name, or add --overwrite.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    unfinished.unlink(missing_ok=True)
    started = time.process_time()
    latest: list[NeuralLM] = []  # a fit that is stopped returns nothing

    def watch(model: NeuralLM, step: Step) -> None:
        latest[:] = [model]
        bar.update(step.number, of=step.total)
        if step.validation_loss is not None:
            model.save(unfinished, half=True)
            click.echo(
                f"epoch {step.epoch}: validation perplexity {math.exp(step.validation_loss):.1f} "
                f"after {time.process_time() - started:.0f} CPU seconds"
            )

    try:
        with Progress(f"Training {name}") as bar:
            model = retrain(name, epochs=epochs, watch=watch)
    except KeyboardInterrupt:
        for model in latest:
            model.save(unfinished, half=True)
            click.echo(f"Interrupted. The model so far is in {unfinished}.", err=True)
        raise click.exceptions.Exit(130) from None
    with replacing(path) as scratch:  # whatever it held: that was asked for
        model.save(scratch, half=True)
    unfinished.unlink(missing_ok=True)
    click.echo(f"Saved epoch {model.history_.best_epoch} as {path}.")
