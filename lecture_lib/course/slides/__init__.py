"""``lecture present``: a notebook as slides on reveal.js.

The page is made at once from saved outputs. Behind it one kernel runs the cells, draws the frames
that the page asks for, and in its spare time records each explorer. The page holds every
explorer's setting, so a kernel or a server can come and go without anything being lost.
"""
