"""Gradient descent. Every gradient here is of the loss, so every step goes against it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
