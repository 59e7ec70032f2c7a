"""Is the gap between two systems real, and how far can one score be trusted?

`compare` and `interval` choose a method that holds for the data. The other functions are those
methods by name, and the lecture's bootstrap, which needs a test set of some size.

Every comparison reports ``difference = score_a − score_b``; ``alternative="greater"`` is the claim
that A's score is the higher. A tie counts against the claim, and a sampled p-value is
(count + 1) / (n + 1), so identical systems give 1 and nothing gives 0. Intervals are always
two-sided. The functions ending in ``_scores`` take one number per item in place of predictions.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
