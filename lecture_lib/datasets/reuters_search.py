"""Reuters as a search task: one query for each topic, and that topic's stories as its answers."""

from dataclasses import dataclass

from lecture_lib._checks import check_choice
from lecture_lib.datasets.reuters import reuters

# Model-written, by spelling out each topic's code, before any search was run. A code that is
# already a plain word, such as cocoa, is its own query.
_QUERIES = {
    "acq": "merger acquisition",
    "alum": "aluminium",
    "bop": "balance of payments",
    "carcass": "meat carcass",
    "cpi": "consumer price index",
    "cpu": "capacity utilisation",
    "crude": "crude oil",
    "dlr": "dollar",
    "earn": "earnings net profit",
    "fuel": "fuel oil",
    "gas": "gasoline",
    "gnp": "gross national product",
    "heat": "heating oil",
    "housing": "housing starts",
    "income": "personal income",
    "instal-debt": "consumer instalment credit",
    "interest": "interest rates",
    "ipi": "industrial production index",
    "iron-steel": "iron and steel",
    "jet": "jet fuel",
    "jobs": "unemployment",
    "lead": "lead metal",
    "lei": "leading economic indicators",
    "livestock": "livestock cattle",
    "meal-feed": "meal and feed",
    "money-fx": "money market foreign exchange",
    "money-supply": "money supply",
    "nat-gas": "natural gas",
    "orange": "orange juice",
    "pet-chem": "petrochemicals",
    "reserves": "currency reserves",
    "retail": "retail sales",
    "ship": "shipping",
    "strategic-metal": "strategic metals",
    "veg-oil": "vegetable oil",
    "wpi": "wholesale price index",
}


@dataclass(frozen=True, eq=False)
class SearchTask:
    """``texts`` to search, ``{name: query}``, and ``qrels``: ``{name: {position: grade}}``."""

    texts: list[str]
    queries: dict[str, str]
    qrels: dict[str, dict[int, int]]

    def __repr__(self) -> str:
        return f"SearchTask({len(self.texts):,} texts; {len(self.queries)} queries)"


def reuters_search(split: str = "train") -> SearchTask:
    """The stories of one part of ``reuters()``, and a short query for each topic found there.

    The queries are model-written, and nobody judged their results: a story counts as relevant
    when its label is the query's topic. Every part has the same queries, over different stories.
    """
    check_choice(split, "split", ("train", "validation", "test"))
    stories = getattr(reuters(), split)
    qrels: dict[str, dict[int, int]] = {topic: {} for topic in sorted(set(stories["label"]))}
    for position, topic in enumerate(stories["label"]):
        qrels[topic][position] = 1
    queries = {topic: _QUERIES.get(topic, topic) for topic in qrels}
    return SearchTask(stories["text"].tolist(), queries, qrels)
