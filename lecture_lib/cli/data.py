"""``lecture data``: see, fill and carry the cache of corpora."""

from pathlib import Path

import click

_CONDA = click.option(
    "--conda/--no-conda",
    default=True,
    help="Whether NLTK's corpora may come from conda-forge (450 MB) if NLTK's own download fails.",
)


@click.group("data")
def command() -> None:
    """See, fetch, export and import the course's corpora."""


@command.command("list")
@click.option("--credit", is_flag=True, help="Also show whom to thank, and the terms of use.")
def list_corpora(credit: bool) -> None:
    """Show which corpora are cached. Downloads nothing."""
    from lecture_lib.datasets.download import cache

    corpora = cache.named([])
    states = [cache.state(corpus) for corpus in corpora]
    width = max(len(corpus.name) for corpus in corpora)
    click.echo(f"Cache: {cache.cache_folder()}")
    for corpus, state in zip(corpora, states, strict=True):
        click.echo(f"{corpus.name:{width}}  {state:10}  {corpus.about}")
        if credit:
            click.echo(f"    Credit: {corpus.credit}\n    Terms: {corpus.terms}")
    if set(states) != {"cached"}:
        click.echo("Run `lecture data fetch` to get the rest.")


@command.command("fetch")
@click.argument("names", nargs=-1)
@click.option("--if-absent", is_flag=True, help="Trust the files that are there, and say no more.")
@_CONDA
def fetch_corpora(names: tuple[str, ...], if_absent: bool, conda: bool) -> None:
    """Download what is missing or damaged: every corpus, or those in NAMES."""
    from lecture_lib.datasets.download import cache

    if if_absent:
        names = tuple(cache.absent(*names))
        if not names:
            return
    cache.fetch(*names, conda=conda)
    click.echo(f"Ready in {cache.cache_folder()}: {', '.join(names) or 'every corpus'}.")


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@_CONDA
def export_corpora(file: Path, names: tuple[str, ...], conda: bool) -> None:
    """Write every corpus, or those in NAMES, to one FILE for a room with no network."""
    from lecture_lib.datasets.download import cache
    from lecture_lib.datasets.download.bundles import export_bundle

    exported = export_bundle(file, *names, conda=conda)
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.0f} MB): {', '.join(exported)}.")
    for corpus in cache.named(names):
        if corpus.name not in exported:
            click.echo(
                f"Left out: {corpus.name} ({corpus.megabytes} MB). To add it, run "
                f"`lecture data fetch {corpus.name}` and export again."
            )


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def import_corpora(file: Path) -> None:
    """Check a FILE made by `lecture data export`, and put its corpora in the cache."""
    from lecture_lib.datasets.download import cache
    from lecture_lib.datasets.download.bundles import import_bundle

    imported = import_bundle(file)
    click.echo(f"Imported into {cache.cache_folder()}: {', '.join(imported)}.")
    others = [corpus for corpus in cache.named([]) if corpus.name not in imported]
    if missing := [corpus.name for corpus in others if cache.state(corpus) != "cached"]:
        click.echo(f"Still missing, as the bundle has no usable copy: {', '.join(missing)}.")
