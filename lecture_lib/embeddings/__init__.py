"""Word vectors: learned by counting or by predicting, then searched, scored and used."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
