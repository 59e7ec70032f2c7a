"""``python -m lecture_lib`` is the ``lecture`` command."""

from lecture_lib.cli import main

if __name__ == "__main__":
    main(prog_name="lecture")
