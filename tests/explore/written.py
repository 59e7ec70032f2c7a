"""The words of an explorer's picture, in the order in which they were drawn."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd


def written(explorer):
    return [tag.text for tag in ElementTree.fromstring(explorer.svg()).iterfind(".//{*}text")]


def sheet(explorer):
    """The table of numbers that stands beside a flow of features into scores."""
    words = written(explorer)
    words = words[words.index("The same, in numbers") + 1 :]
    count = words.index("softmax, P") + 1
    columns = np.reshape(words[count:], (-1, count + 1))
    numbers = [[number(cell) for cell in column[1:]] for column in columns]
    return pd.DataFrame(numbers, index=columns[:, 0], columns=words[:count]).T


def number(words):
    return 0.0 if words == "·" else float(words.replace("−", "-"))
