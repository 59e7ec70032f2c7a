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
# ["<s>"] + => | no start | <s> is missing
# + ["</s>"] => | no end | </s> is missing, or your loop stops before it
# ["<s>"] + sentence + ["</s>"] => sentence | no padding | The sentences need <s> before them and </s> after them
# context += a == previous => context += 1 | the joint probability | You divide by the number of all bigrams, which gives
# context += a == previous => context += b == word | divides by the word's count | You divide by the count of `word`. Divide by the context's
# both / context => both | a count | That is the bigram's count
# both += a == previous and => both += | any context | You count `word` wherever it occurs
# ["<s>"] + => ["<s>", "<s>"] + | two starts | A bigram model needs one <s> before each sentence, and you
# tokens = ["<s>"] + sentence + ["</s>"] => sentence.insert(0, "<s>"); sentence.append("</s>"); tokens = sentence | changes the sentences | changes its argument

def my_bigram_probability(sentences, previous, word):
    after = Counter(b for s in sentences for a, b in pairwise(["<s>", *s, "</s>"]) if a == previous)
    return after[word] / after.total()
# after.total() => len(after) | divides by the distinct followers | You divide by the different words that follow
# after[word] => dict(after)[word] | an unseen pair raises | A bigram that never occurs breaks your function
# pairwise(["<s>", *s, "</s>"]) => set(pairwise(["<s>", *s, "</s>"])) | once a sentence | You count a bigram once for each sentence that has it

def my_bigram_probability(sentences, previous, word):
    tokens = np.array([t for s in sentences for t in ["<s>", *s, "</s>"]])
    return np.mean(tokens[1:][tokens[:-1] == previous] == word)
# [t for s in sentences for t in ["<s>", *s, "</s>"]] => ["<s>", *sum(sentences, []), "</s>"] | pads the whole text once | You join the sentences into one text

def my_perplexity(token_probabilities):
    return np.exp(-np.mean(np.log(token_probabilities)))
# -np.mean => np.mean | no minus | The minus sign is missing
# np.mean => np.sum | a sum | You sum the logs
# np.exp => | the cross-entropy | That is the cross-entropy in natural logs
# np.log => np.log2 | e to the power of bits | The bases are mixed
# np.exp => 2 ** | 2 to the power of nats | The bases are mixed
# np.mean(np.log => np.log(np.mean | the arithmetic mean | You average the probabilities
# np.mean(np.log => np.sum(token_probabilities * np.log | the entropy of a distribution | You weight each log by its probability, as in an entropy

def my_perplexity(token_probabilities):
    bits = 0
    for p in token_probabilities:
        bits -= math.log2(p)
    return 2 ** (bits / len(token_probabilities))
# 2 ** (bits / len(token_probabilities)) => 2**bits / len(token_probabilities) | no brackets | You divide by the number of tokens after the power

def my_perplexity(token_probabilities):
    return scipy.stats.gmean(1 / token_probabilities)
# scipy.stats.gmean => np.mean | the mean of the inverses | You average the inverses

def my_perplexity(token_probabilities):  # the product underflows | Your product underflows to 0 on a long text
    return np.prod(token_probabilities) ** (-1 / len(token_probabilities))

def my_perplexity(token_probabilities):  # no minus, sum | (2) You sum the logs
    return np.exp(np.sum(np.log(token_probabilities)))
