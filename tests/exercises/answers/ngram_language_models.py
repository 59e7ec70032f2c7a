import math
from collections import Counter
from itertools import pairwise

import numpy as np
import scipy.stats


def my_bigram_probability(sentences, previous, word):
    both = context = 0
    for sentence in sentences:
        tokens = ["<s>"] + sentence + ["</s>"]
        for a, b in zip(tokens, tokens[1:]):
            context += a == previous
            both += a == previous and b == word
    return both / context
# ["<s>"] + => | no start | ?
# + ["</s>"] => | no end | ?
# ["<s>"] + sentence + ["</s>"] => sentence | no padding | ?
# context += a == previous => context += 1 | the joint probability | ?
# context += a == previous => context += b == word | divides by the word's count | ?
# both / context => both | a count | ?
# both += a == previous and => both += | any context | ?
# ["<s>"] + => ["<s>", "<s>"] + | two starts | ?
# tokens = ["<s>"] + sentence + ["</s>"] => sentence.insert(0, "<s>"); sentence.append("</s>"); tokens = sentence | changes the sentences | ?

def my_bigram_probability(sentences, previous, word):
    after = Counter(b for s in sentences for a, b in pairwise(["<s>", *s, "</s>"]) if a == previous)
    return after[word] / after.total()
# after.total() => len(after) | divides by the distinct followers | ?
# after[word] => dict(after)[word] | an unseen pair raises | ?
# pairwise(["<s>", *s, "</s>"]) => set(pairwise(["<s>", *s, "</s>"])) | once a sentence | ?

def my_bigram_probability(sentences, previous, word):
    tokens = np.array([t for s in sentences for t in ["<s>", *s, "</s>"]])
    return np.mean(tokens[1:][tokens[:-1] == previous] == word)
# [t for s in sentences for t in ["<s>", *s, "</s>"]] => ["<s>", *sum(sentences, []), "</s>"] | pads the whole text once | ?

def my_perplexity(token_probabilities):
    return np.exp(-np.mean(np.log(token_probabilities)))
# -np.mean => np.mean | no minus | ?
# np.mean => np.sum | a sum | ?
# np.exp => | the cross-entropy | ?
# np.log => np.log2 | e to the power of bits | ?
# np.exp => 2 ** | 2 to the power of nats | ?
# np.mean(np.log => np.log(np.mean | the arithmetic mean | ?
# np.mean(np.log => np.sum(token_probabilities * np.log | the entropy of a distribution | ?

def my_perplexity(token_probabilities):
    bits = 0
    for p in token_probabilities:
        bits -= math.log2(p)
    return 2 ** (bits / len(token_probabilities))
# 2 ** (bits / len(token_probabilities)) => 2**bits / len(token_probabilities) | no brackets | ?

def my_perplexity(token_probabilities):
    return scipy.stats.gmean(1 / token_probabilities)
# scipy.stats.gmean => np.mean | the mean of the inverses | ?

def my_perplexity(token_probabilities):  # the product underflows | ?
    return np.prod(token_probabilities) ** (-1 / len(token_probabilities))
