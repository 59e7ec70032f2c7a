"""Running the course: the work behind the ``lecture`` command. Not a public interface."""
