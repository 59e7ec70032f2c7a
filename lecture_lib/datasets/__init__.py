"""Real corpora: fetched once, at first use, and then read from a cache with no network."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
