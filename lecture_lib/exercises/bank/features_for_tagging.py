"""The features of one position, and F1 over tokens."""

from typing import Any, TypeAlias

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, slips
from lecture_lib.exercises.exercise import Case, Function

Tags: TypeAlias = list[list[str]]


def _positions(rng: np.random.Generator) -> Cases:
    for sentence in ("Go", "ice melts", "Snow blocks the road", "I saw Paris in May", "so so SO"):
        for i in range(len(tokens := sentence.split())):
            yield tokens, i
    words = ["The", "a", "Blocks", "running", "quickly", "IBM", "said", "."]
    for size in range(3, 9):
        yield rng.choice(words, size).tolist(), int(rng.integers(size))


def _in_any_order(function: Function, case: Case) -> Any:
    names = function(*case)
    return sorted(names) if np.iterable(names) and not isinstance(names, str | dict) else names


@exercise(_positions, observe=_in_any_order, observed="the names, in any order")
def position_features(tokens: list[str], i: int) -> list[str]:
    """Each feature is a string such as `f"word={tokens[i].lower()}"`. Mind both ends.

    Pad first: with `words = ["<s>", *tokens, "</s>"]`, you need `words[i : i + 3]`.
    """
    words = ["<s>", *(token.lower() for token in tokens), "</s>"]
    previous, word, following = words[i : i + 3]
    return [f"word={word}", f"previous={previous}", f"next={following}", f"suffix={word[-2:]}"]


slips("""
    At position 0, tokens[i - 1] is tokens[-1], the sentence's last word. Use <s> there.
        ={previous} => ={tokens[i - 1].lower()}
    The last token has no tokens[i + 1]. Use </s> there.
        ={following} => ={tokens[i + 1].lower()}
        ={following} => ={tokens[i + 1].lower()} && ={previous} => ={tokens[i - 1].lower()}
    After the last token you wrap round to the first. Use </s> there.
        "</s>" => tokens[0].lower()
    The second token gets <s> before it. Only position 0 has no previous word.
        ={previous} => ={previous if i > 1 else '<s>'}
    The last token but one gets </s> after it. Only the last has no next word.
        ={following} => ={following if i + 2 < len(tokens) else '</s>'}
    The markers are wrong. <s> comes before the first token, and </s> after the last.
        "</s>" => "<s>"
        "</s>" => "<\\s>"
        "</s>" => "<s/>"
        "<s>", => "</s>", && ), "</s>" => ), "<s>"
        "<s>" => "" && "</s>" => ""
        "<s>" => None && "</s>" => None
    At the ends you leave a feature out. Use <s> or </s> for the missing word.
        return [name for name in position_features(tokens, i) if "s>" not in name]
    A sentence of one token needs both <s> and </s>. Test the two ends separately, with no elif.
        ={following} => ={following if i else tokens[1].lower()}
    <s> moves every token one place on. In the padded list, the word is at i + 1.
        words[i : i + 3] => words[i - 1], words[i], words[i + 1]
    The word before and the word after are swapped.
        previous, word, following = => following, word, previous =
    You find the position by looking the word up, which fails for a repeated word. Use i.
        return position_features(tokens, tokens.index(tokens[i]))
    Lower-case the words, so that 'The' and 'the' share their weights.
        .lower() =>
        .lower() => && {word[-2:]} => {word[-2:].lower()}
    The neighbours keep their capitals. Lower-case them too.
        .lower() => && {word => {word.lower()
    The suffix keeps its capitals. Take it from the lower-cased word.
        {word[-2:]} => {tokens[i][-2:]}
    That is the first two letters. The last two are word[-2:].
        [-2:] => [:2]
    Your suffix is the wrong part of the word. The last two letters are word[-2:].
        [-2:] => [:-2]
        [-2:] => [2:]
        [-2:] => [-3:]
        [-2:] => [-1]
        [-2:] => [-2:-1]
        [-2:] => [-2]
    A word of one letter is its own suffix. word[-2:] gives that, with no special case.
        word[-2:] => word[-2] + word[-1]
        word[-2:] => word[-2:] * (len(word) > 1)
    Each feature needs its name in front, as in "word=ice". Without it, a word and a neighbour would
    share a weight.
        return [name.partition("=")[2] for name in position_features(tokens, i)]
    A feature's name is spelt differently. They are word=, previous=, next= and suffix=, with no
    spaces.
        "previous= => "prev=
        "next= => "following=
        ={ => :{
        return [name.replace("=", " = ") for name in position_features(tokens, i)]
""")


def _taggings(rng: np.random.Generator) -> Cases:
    yield [["PERSON", "O"]], [["O", "O"]]
    yield [["PERSON", "PLACE"]], [["PERSON", "PERSON"]]
    yield [["PERSON"], ["O"]], [["PERSON"], ["O"]]
    yield [["O"]], [["O"]]
    yield [["O", "O"]], [["PLACE", "O"]]
    yield [["PERSON", "O"]], [["O", "PLACE"]]
    yield [["GROUP", "GROUP", "O"]], [["GROUP", "O", "GROUP"]]
    tags = ["O", "O", "PERSON", "PLACE"]
    for count in [2, 3, 4] * 4:
        gold = [["PERSON", *rng.choice(tags, rng.integers(2, 7)).tolist()] for _ in range(count)]
        yield gold, [[t if rng.random() < 0.6 else str(rng.choice(tags)) for t in s] for s in gold]


@exercise(_taggings)
def token_f1(gold: Tags, predicted: Tags) -> float:
    """Pool the tokens of all the sentences into one list of (gold, predicted) pairs.

    A hit is a pair with `truth == guess != "O"`. Precision divides the hits by the guesses that are
    not "O", and recall by the gold tags that are not.
    """
    pairs = [
        pair
        for gold_tags, predicted_tags in zip(gold, predicted, strict=True)
        for pair in zip(gold_tags, predicted_tags, strict=True)
    ]
    right = sum(truth == guess != "O" for truth, guess in pairs)
    if right == 0:
        return 0.0
    precision = right / sum(guess != "O" for _, guess in pairs)
    recall = right / sum(truth != "O" for truth, _ in pairs)
    return 2 * precision * recall / (precision + recall)


slips("""
    You count a right "O" as a hit. Only names are hits, and the tag of no name is the letter O.
        != "O" => != "0"
        truth == guess != "O" => truth == guess
        truth == guess != "O" => truth == guess && (guess != "O"
            => (guess != "O" or _ == guess && truth != "O" for => truth != "O" or _ == truth for
    That is the mean of each sentence's F1. Pool the counts, then divide once.
        return np.mean([token_f1([g], [p]) for g, p in zip(gold, predicted)])
    Only the first sentence counts. Pool the tokens of them all.
        return token_f1(gold[:1], predicted[:1])
    Only the last sentence counts. Start your counts before the loop over sentences.
        return token_f1(gold[-1:], predicted[-1:])
    You compare whole sentences. Each is a list of tags: loop over those too.
        return np.mean([g == p for g, p in zip(gold, predicted)])
    A place tagged as a person is not a hit: the two tags must be the same.
        truth == guess != "O" => "O" not in (truth, guess)
    Only one kind of name is counted. Every tag but "O" is a name.
        != "O" => == "PERSON"
        != "O" => in ("PERSON", "PLACE")
    A name of the wrong kind is two errors, a false alarm and a miss. You count it as one, or as
    none.
        truth != "O" for => truth != "O" and _ in (truth, "O") for
        (guess != "O" => (guess != "O" and _ in (guess, "O")
        truth != "O" for => truth != "O" and _ in (truth, "O") for && (guess != "O"
            => (guess != "O" and _ in (guess, "O")
    Every error is counted as both a false alarm and a miss. A false alarm needs a predicted name,
    and a miss a true one.
        truth != "O" for => truth != "O" or _ != "O" for && (guess != "O"
            => (guess != "O" or _ != "O"
    You divide by all the tokens. Precision and recall are shares of the names.
        truth != "O" for => 1 for
        (guess != "O" => (1
        truth != "O" for => 1 for && (guess != "O" => (1
    That is precision alone. F1 combines it with recall.
        2 * precision * recall / (precision + recall) => precision
    That is recall alone. F1 combines it with precision.
        2 * precision * recall / (precision + recall) => recall
    That is the arithmetic mean of precision and recall. F1 is the harmonic mean.
        2 * precision * recall / (precision + recall) => (precision + recall) / 2
    That is half of F1: the factor 2 in 2PR / (P + R) is missing.
        2 * precision => precision
    P + R needs brackets: divide 2PR by the whole sum.
        (precision + recall) => precision + recall
    With no hit you divide 0 by 0. Return 0 in that case.
        right == 0 => False
        right == 0 => {"O"} in map(set, zip(*pairs))
        return 0.0 => return 0 / sum(truth != guess for truth, guess in pairs)
    With no hit F1 is 0, and you give 1.
        return 0.0 => return 1.0
        return 0.0 => return float(gold == predicted)
""")
