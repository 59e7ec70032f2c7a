"""Reuters as a search task: one query for each topic, and that topic's stories as its answers."""

from dataclasses import dataclass

from lecture_lib._checks import check_choice
from lecture_lib.datasets.reuters import reuters

# Model-written, by spelling out each topic's code, before any search was run.
_QUERIES = {
    "acq": "merger acquisition",
    "alum": "aluminium",
    "bop": "balance of payments",
    "carcass": "meat carcass",
    "cocoa": "cocoa",
    "coffee": "coffee",
    "copper": "copper",
    "cotton": "cotton",
    "cpi": "consumer price index",
    "cpu": "capacity utilisation",
    "crude": "crude oil",
    "dlr": "dollar",
    "earn": "earnings net profit",
    "fuel": "fuel oil",
    "gas": "gasoline",
    "gnp": "gross national product",
    "gold": "gold",
    "grain": "grain",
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
    "lumber": "lumber",
    "meal-feed": "meal and feed",
    "money-fx": "money market foreign exchange",
    "money-supply": "money supply",
    "nat-gas": "natural gas",
    "nickel": "nickel",
    "orange": "orange juice",
    "pet-chem": "petrochemicals",
    "platinum": "platinum",
    "potato": "potato",
    "reserves": "currency reserves",
    "retail": "retail sales",
    "rubber": "rubber",
    "ship": "shipping",
    "strategic-metal": "strategic metals",
    "sugar": "sugar",
    "tea": "tea",
    "tin": "tin",
    "trade": "trade",
    "veg-oil": "vegetable oil",
    "wpi": "wholesale price index",
    "zinc": "zinc",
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
    return SearchTask(stories["text"].tolist(), {topic: _QUERIES[topic] for topic in qrels}, qrels)
