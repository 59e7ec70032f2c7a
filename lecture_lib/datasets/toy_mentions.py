"""Mentions of the toy knowledge base's entries, model-written and model-labelled."""

import pandas as pd

_MENTIONS = [
    ("[Mercury] completes an orbit of the Sun in 88 days.", "Mercury (planet)"),
    ("The probe sent back pictures of [Mercury].", "Mercury (planet)"),
    ("Astronomers watched [Mercury] rise before dawn.", "Mercury (planet)"),
    ("Old thermometers are full of [mercury].", "Mercury (element)"),
    ("Some fish contain traces of [mercury].", "Mercury (element)"),
    ("The band cheered as [Mercury] began the song.", "Freddie Mercury"),
    ("We flew to [Jordan] and stayed in Amman.", "Jordan (country)"),
    ("It seldom rains in [Jordan] in July.", "Jordan (country)"),
    ("The basketball team left Amman to tour [Jordan].", "Jordan (country)"),
    ("[Jordan] scored forty points for the Bulls.", "Michael Jordan"),
    ("No player jumped like [Jordan].", "Michael Jordan"),
    ("She rewrote the code in [Java].", "Java (language)"),
    ("The job calls for five years of [Java].", "Java (language)"),
    ("Farmers on [Java] grow rice below the volcanoes.", "Java (island)"),
    ("[Darwin] spent twenty years on his theory of evolution.", "Charles Darwin"),
    ("In Australia, [Darwin] collected beetles.", "Charles Darwin"),
    ("A letter from [Darwin] was sold last week.", "Charles Darwin"),
    ("The ship reached the port of [Darwin].", "Darwin (city)"),
]


def toy_mentions() -> pd.DataFrame:
    """Model-written, model-labelled ``mention`` and ``label`` pairs. None is an Armstrong."""
    return pd.DataFrame(_MENTIONS, columns=["mention", "label"])
