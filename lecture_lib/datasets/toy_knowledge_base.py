"""A toy knowledge base. Its descriptions are model-written."""

from lecture_lib.text.linking import Entry, KnowledgeBase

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


def toy_knowledge_base() -> KnowledgeBase:
    """A toy: twelve model-written entries that share five names, among them three Armstrongs."""
    return KnowledgeBase(
        Entry(key, (name,), kind, description)
        for name, entries in _ENTRIES.items()
        for key, kind, description in entries
    )
