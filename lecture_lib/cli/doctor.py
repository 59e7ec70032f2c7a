"""``lecture doctor``."""

import click


@click.command("doctor")
def command() -> None:
    """Say what is wrong with this install, and the cure. Exits 1 if something is broken."""
    from lecture_lib.course.doctor import examine

    broken = False
    for name, finding in examine():
        verdict = "PROBLEM" if finding.broken else "note" if finding.cure else "ok"
        click.echo(f"{verdict:<8}{name}: {finding.seen}.")
        if finding.cure:
            click.echo(f"{'':<8}{finding.cure}")
        broken |= finding.broken
    raise SystemExit(int(broken))
