"""The library under the course. Each subpackage is loaded when it is first used.

The public names are those listed in ``__init__.pyi``, which becomes ``__all__``.
"""

import lazy_loader

from lecture_lib import _threads

_threads.one_thread_in_notebooks()

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
