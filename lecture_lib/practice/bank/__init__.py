"""A module for each kind of problem.

Its ``draw(dice, seed)`` returns a problem, or None if the numbers came out dull. It is called
again until the answer and all the slips can be told apart.
"""
