"""``lecture grade``."""

import signal
from contextlib import ExitStack
from pathlib import Path

import click

_FILE = click.Path(dir_okay=False, resolve_path=True, path_type=Path)
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command("grade", short_help="Mark the exercises in students' notebooks.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--lesson",
    metavar="NN|aN|PATH",
    help="The lesson or assignment that was set. [default: the class's commonest]",
)
@click.option("--checks", type=_FILE, help="A Python file of your own exercises to score too.")
@click.option("--marks", type=_FILE, help="A .csv or .xlsx file, with a row for each student.")
@click.option("--output", "-o", type=_FILE, help="Likewise for each exercise. [default: print]")
@click.option(
    "--feedback",
    type=_FOLDER,
    help="A folder for each student's page. [default: NAME-feedback, beside --marks or --output]",
)
@click.option("--overwrite", is_flag=True, help="Replace the files of an earlier run.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True, max=86_400),
    help="Seconds allowed for each exercise. [default: 10, and more for a slow one]",
)
@click.option("--yes", is_flag=True, help="Go on even if this system cannot confine the code.")
def command(
    paths: tuple[Path, ...],
    lesson: str | None,
    checks: Path | None,
    marks: Path | None,
    output: Path | None,
    feedback: Path | None,
    overwrite: bool,
    timeout: float | None,
    yes: bool,
) -> None:
    """Mark the notebooks in PATHS: files, folders, or zips from a course platform.

    Each answer runs alone, in a process that holds no solution and no mark. The solutions to the
    built-in exercises ship with the library, so for homework set an assignment, or use --checks.
    An assignment's written answers go to NAME-written.html, beside --marks or --output.
    """
    from lecture_lib._progress import Progress
    from lecture_lib._storage import replacing
    from lecture_lib.course.grading.assignment import what_was_set, with_stray_named
    from lecture_lib.course.grading.hand_ins import read_hand_ins
    from lecture_lib.course.grading.results import Results
    from lecture_lib.course.grading.verdicts import Examiner
    from lecture_lib.course.grading.written import written_page
    from lecture_lib.course.notebook_files import find_notebook
    from lecture_lib.exercises.own_file import own_exercises

    if table := marks or output:
        feedback = feedback or table.with_name(f"{table.stem}-feedback")
    beside = table or feedback
    written = beside and beside.with_name(f"{beside.stem}-written.html")
    if marks and marks == output:
        raise click.UsageError("--marks and --output are different tables. Give each its own file.")
    for taken in () if overwrite else filter(None, (marks, output, feedback, written)):
        if taken.is_file() or (taken.is_dir() and any(taken.iterdir())):
            raise FileExistsError(f"{taken} exists. Choose another name, or add --overwrite.")
    hand_ins, skipped = read_hand_ins(paths)
    for name in skipped:
        click.echo(f"Skipped {name!r}: it is not a notebook.", err=True)
    private = [path.resolve() for path in (*paths, checks, marks, output, feedback) if path]
    hidden = private if _can_confine(yes) else None
    lesson = lesson and str(find_notebook(lesson))
    with ExitStack() as stack:
        own = stack.enter_context(own_exercises(checks)) if checks else {}
        assignment = what_was_set(hand_ins, lesson, own)
        hand_ins = [with_stray_named(one, assignment) for one in hand_ins]
        for one in (one for one in hand_ins if one.problem):
            click.echo(f"No points for {one.file!r}. {one.problem}", err=True)
        examiner = Examiner(assignment, seconds=timeout, hidden=hidden)
        results = Results(assignment.points, output, marks, feedback)
        if assignment.questions and written:
            with replacing(written) as scratch:
                page = written_page(assignment.title, assignment.questions, hand_ins)
                scratch.write_bytes(page.encode(errors="replace"))
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with Progress(f"Marking {len(hand_ins)} on {assignment.title or 'nothing'}") as bar:
                for done, hand_in in enumerate(hand_ins, start=1):
                    results.add(hand_in.file, examiner.verdicts(hand_in))
                    bar.update(done, of=len(hand_ins))
        finally:
            signal.signal(signal.SIGTERM, before)
            click.echo(results.summary(), err=True)
    if feedback:
        click.echo(f"Each student's page is in {feedback}.", err=True)
    if assignment.questions:
        where = f"are in {written}" if written else "are gathered if you give --marks"
        click.echo(f"The written answers, which are for you to mark, {where}.", err=True)


def _can_confine(yes: bool) -> bool:
    from lecture_lib.course.grading.confinement import why_unconfined

    if why := why_unconfined():
        click.echo(
            f"This system cannot confine students' code: {why}. It would run with your rights, "
            "and could read, change or send whatever you can, the marks included.",
            err=True,
        )
        if not yes:
            click.confirm("Run it all the same (as --yes would)?", abort=True, err=True)
    return not why
