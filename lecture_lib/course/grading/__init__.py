"""``lecture grade``: marking students' notebooks without trusting them.

The grader holds the solutions and the verdicts, and never runs a student's code. For each exercise
it starts a confined ``worker``, sends it arguments, and compares what comes back as data.
"""
