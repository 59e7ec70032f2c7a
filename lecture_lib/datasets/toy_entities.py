"""A toy knowledge base. Its descriptions and mentions are model-written and model-labelled."""

import pandas as pd

from lecture_lib.text.linking import Entry, KnowledgeBase

__all__ = ["toy_knowledge_base", "toy_mentions"]

# By name, best known first: id, kind, description.
_ENTRIES = {
    "Armstrong": [
        ("Neil Armstrong", "person", "astronaut on Apollo 11, the first to walk on the Moon"),
        ("Lance Armstrong", "person", "cyclist from Texas who rode his bike in the Tour de France"),
        ("Armstrong County", "place", "rural county in Pennsylvania, with farms and small towns"),
    ],
    "Mercury": [
        ("Mercury (planet)", "place", "smallest planet, whose orbit is nearest to the Sun"),
        ("Mercury (element)", "thing", "toxic liquid metal, once used in thermometers"),
        ("Freddie Mercury", "person", "singer of the rock band Queen, who wrote many of its songs"),
    ],
    "Jordan": [
        ("Jordan (country)", "place", "kingdom in the Middle East whose capital is Amman"),
        ("Michael Jordan", "person", "basketball player who won six titles with the Chicago Bulls"),
    ],
    "Java": [
        ("Java (language)", "thing", "programming language whose code runs on a virtual machine"),
        ("Java (island)", "place", "island of Indonesia, with volcanoes and rice fields"),
    ],
    "Darwin": [
        ("Charles Darwin", "person", "naturalist who explained evolution by natural selection"),
        ("Darwin (city)", "place", "tropical port city on the north coast of Australia"),
    ],
}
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


def toy_knowledge_base() -> KnowledgeBase:
    """A toy: twelve model-written entries that share five names, among them three Armstrongs."""
    return KnowledgeBase(
        Entry(key, (name,), kind, description)
        for name, entries in _ENTRIES.items()
        for key, kind, description in entries
    )


def toy_mentions() -> pd.DataFrame:
    """Model-written, model-labelled ``mention`` and ``label`` pairs. None is an Armstrong."""
    return pd.DataFrame(_MENTIONS, columns=["mention", "label"])
