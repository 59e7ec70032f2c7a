"""The ``lecture`` command. Each module of this package is one subcommand, named ``command``."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

__all__ = ["main"]


class _Mistake(click.ClickException):
    exit_code = 2


class _Lecture(click.Group):
    """Loads a subcommand only when it is asked for, and reports a mistake in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows gives a redirected stream an encoding that lacks most of the world's letters.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise _in_one_line(error) from error

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of its output has left
        except (click.UsageError, OSError, TypeError, ValueError) as error:
            raise _in_one_line(error) from error


def _in_one_line(error: Exception) -> Exception:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error
    message = error.format_message() if isinstance(error, click.UsageError) else str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}."
    return _Mistake(" ".join(line.strip() for line in message.splitlines()))


@click.group("lecture", cls=_Lecture, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lecture-lib")
def main() -> None:
    """Run and teach the course on text classification, evaluation and language modelling."""
