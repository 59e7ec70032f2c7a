import numpy as np
import scipy.special


def my_generate(table, max_tokens, rng):
    words, previous = [], "<s>"
    while len(words) < max_tokens:
        options = table[previous]
        word = rng.choice(list(options), p=list(options.values()))
        if word == "</s>":
            break
        words.append(word)
        previous = word
    return words
# , p=list(options.values()) => | draws evenly | Every possible word is equally likely in your draws
# rng.choice(list(options), p=list(options.values())) => max(options, key=options.get) | greedy | You write the same sentence every time
# previous = word => pass | the context never moves | Every word is drawn as if it were the first
# < max_tokens => <= max_tokens | one too many | You write one word more than max_tokens allows
# len(words) < max_tokens => True | no limit | You do not stop at max_tokens
# break => words.append(word); break | keeps the end marker | </s> ends the sentence but is not one of its words
# return words => return ["<s>", *words] | keeps the start marker | <s> is the first context but is not one of the words
# word == "</s>" => False | never stops at the end marker | You go on after </s>, which has no row in the table
# return words => return " ".join(words) | a string | That is one string
# list(options), => sorted(options), | the words and probabilities are out of step | The words and their probabilities are out of step

def my_generate(table, max_tokens, rng):
    words = ["<s>"]
    for _ in range(max_tokens):
        left = rng.random()
        for word, p in table[words[-1]].items():
            left -= p
            if left < 0:
                break
        if word == "</s>":
            break
        words.append(word)
    return words[1:]
# range(max_tokens) => range(max_tokens - 1) | one too few | You stop one word short of max_tokens

def my_generate(table, max_tokens, rng, previous="<s>"):
    if max_tokens == 0:
        return ()
    word = max(table[previous].items(), key=lambda item: item[1] / rng.exponential())[0]
    return () if word == "</s>" else (word, *my_generate(table, max_tokens - 1, rng, word))

def my_sample_next(probs, temperature, rng):
    powers = probs ** (1 / temperature)
    return rng.choice(len(probs), p=powers / powers.sum())
# (1 / temperature) => temperature | the power is T | Your temperature works backwards
# ** (1 / temperature) => / temperature | divides by T | The temperature has no effect
# probs ** (1 / temperature) => np.exp(probs / temperature) | no log before the softmax | You take a softmax of the probabilities
# / powers.sum() => | not normalised | After the power the probabilities no longer sum to 1. Divide
# rng.choice(len(probs), p=powers / powers.sum()) => np.argmax(powers) | greedy | You give the same word every time
# rng.choice(len(probs), p=powers / powers.sum()) => powers / powers.sum() | the distribution | Those are the reshaped probabilities
# len(probs) => probs | a probability for a position | That is the drawn word's probability
# , p=powers / powers.sum() => | draws evenly | Every position is equally likely in your draws
# rng.choice => np.random.default_rng(0).choice | seeds at every call | You give the same word every time

def my_sample_next(probs, temperature, rng):
    return int(np.argmax(np.log(probs) / temperature + rng.gumbel(size=len(probs))))

def my_sample_next(probs, temperature, rng):
    powers = [p ** (1 / temperature) for p in probs]
    left = rng.uniform(0, sum(powers))
    for i, power in enumerate(powers):
        left -= power
        if left < 0:
            return i

def my_top_p(probs, p):
    kept, total = np.zeros(len(probs)), 0
    for i in np.argsort(-probs):
        kept[i] = probs[i]
        total += probs[i]
        if total >= p:
            break
    return kept / total
# >= => > | needs more than p | You go on when the total is exactly p. That is enough
# kept / total => kept | not normalised | What you keep no longer sums to 1. Divide by its total
# kept / total => kept / p | divides by p | You divide by p. The words kept may add up to more
# -probs => probs | the least likely first | You begin with the least likely word
# np.argsort(-probs) => range(len(probs)) | not sorted | You add the words up in the order given
# kept / total => np.sort(kept)[::-1] / total | left sorted | Your result is sorted
# kept / total => kept[kept > 0] / total | drops the cut words | You leave out the words that are cut

def my_top_p(probs, p):
    order = np.argsort(probs, kind="stable")[::-1]
    n = np.searchsorted(np.cumsum(probs[order]), p) + 1
    kept = probs.copy()
    kept[order[n:]] = 0
    return kept / kept.sum()
# p) + 1 => p) | leaves out the word that crosses p | You stop one word short
# probs.copy() => probs | changes its argument | changes its argument
# kept[order[n:]] => kept[n:] | cuts by position | You find how many words to keep, but then keep the first so
# kept[order[n:]] => kept[probs < probs[order[:n]].min()] | keeps every tied word | You keep every word that ties with the last one
# kept[order[n:]] => kept[probs < p] | cuts each word under p | You compare each word's own probability with p. Compare the

def my_top_p(probs, p):
    ranked = sorted(enumerate(probs), key=lambda item: -item[1])
    n = next((n for n in range(1, len(probs)) if sum(q for _, q in ranked[:n]) >= p), len(probs))
    kept = dict(ranked[:n])
    return [kept.get(i, 0) / sum(kept.values()) for i in range(len(probs))]

def my_generate(table, max_tokens, rng):  # probabilities passed as size | Name the probabilities
    words = []
    previous = "<s>"
    while len(words) < max_tokens:
        options = table[previous]
        word = rng.choice(list(options), list(options.values()))
        if word == "</s>":
            break
        words.append(word)
        previous = word
    return words
