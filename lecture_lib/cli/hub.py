"""``lecture hub``: a class on JupyterHub."""

from pathlib import Path

import click

_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
_FOLDER = click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default="/srv/lecture-hub",
    show_default=True,
    help="Where the class's work, passwords and corpora are kept.",
)


@click.group("hub")
def command() -> None:
    """Serve the course to a class with JupyterHub. It needs Linux, and root."""


@command.command("start")
@click.argument("class_list", type=_FILE)
@_FOLDER
@click.option("--column", help="The heading of the login names, if the usual ones do not fit.")
@click.option("--ip", default="127.0.0.1", show_default=True, help="Any other needs a certificate.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--certificate", type=_FILE, help="A TLS certificate with its chain, for https.")
@click.option("--key", type=_FILE, help="The certificate's private key.")
@click.option("--config", type=_FILE, help="A jupyterhub_config.py, whose settings overrule ours.")
def start(
    class_list: Path,
    folder: Path,
    column: str | None,
    ip: str,
    port: int,
    certificate: Path | None,
    key: Path | None,
    config: Path | None,
) -> None:
    """Start a hub for the students in CLASS_LIST: a CSV or Excel file, or a name on each line.

    Newcomers get a password. Those who have left the list are locked out, and their work is kept.
    """
    from lecture_lib.course.hub.class_list import read_class_list
    from lecture_lib.course.hub.machine import check_system

    names = read_class_list(class_list, column, click.echo)
    check_system()
    from lecture_lib.course.hub.launch import Address, run_hub

    address = Address("127.0.0.1" if ip == "localhost" else ip, port, certificate, key)
    run_hub(names, folder, address, config, click.echo)


@command.command("reset")
@click.argument("name")
@_FOLDER
def reset(name: str, folder: Path) -> None:
    """Give the student NAME a new password. The hub may be running."""
    from lecture_lib.course.hub.register import Register

    _check_class(folder)
    register = Register(folder)
    register.reset(name)
    click.echo(f"The new password is the last in {register.passwords}.")
    click.echo("A browser that is logged in already stays so until the hub is stopped.")


@command.command("remove")
@_FOLDER
def remove(folder: Path) -> None:
    """Delete the class's Unix accounts. Their work is kept."""
    _check_class(folder)
    from lecture_lib.course.hub.launch import remove_accounts

    remove_accounts(folder)
    click.echo(f"The accounts are gone. The work is still in {folder / 'homes'}.")


@command.command("serve", context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, metavar="[JUPYTERLAB OPTIONS]")
def serve(options: tuple[str, ...]) -> None:
    """What a hub runs for each student, as that student: its Spawner.cmd."""
    from lecture_lib.course.hub.student_server import serve_student

    serve_student(options)


def _check_class(folder: Path) -> None:
    from lecture_lib.course.hub.machine import check_system
    from lecture_lib.course.hub.register import Register

    check_system()
    if not Register(folder).file.exists():
        raise ValueError(f"There is no class in {folder}. Name its folder with --folder.")
