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
# , p=list(options.values()) => | draws evenly | ?
# rng.choice(list(options), p=list(options.values())) => max(options, key=options.get) | greedy | ?
# previous = word => pass | the context never moves | ?
# < max_tokens => <= max_tokens | one too many | ?
# len(words) < max_tokens => True | no limit | ?
# break => words.append(word); break | keeps the end marker | ?
# return words => return ["<s>", *words] | keeps the start marker | ?
# word == "</s>" => False | never stops at the end marker | ?
# return words => return " ".join(words) | a string | ?
# list(options), => sorted(options), | the words and probabilities are out of step | ?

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
# range(max_tokens) => range(max_tokens - 1) | one too few | ?

def my_generate(table, max_tokens, rng, previous="<s>"):
    if max_tokens == 0:
        return ()
    word = max(table[previous].items(), key=lambda item: item[1] / rng.exponential())[0]
    return () if word == "</s>" else (word, *my_generate(table, max_tokens - 1, rng, word))

def my_sample_next(probs, temperature, rng):
    powers = probs ** (1 / temperature)
    return rng.choice(len(probs), p=powers / powers.sum())
# (1 / temperature) => temperature | the power is T | ?
# ** (1 / temperature) => / temperature | divides by T | ?
# probs ** (1 / temperature) => np.exp(probs / temperature) | no log before the softmax | ?
# / powers.sum() => | not normalised | ?
# rng.choice(len(probs), p=powers / powers.sum()) => np.argmax(powers) | greedy | ?
# rng.choice(len(probs), p=powers / powers.sum()) => powers / powers.sum() | the distribution | ?
# len(probs) => probs | a probability for a position | ?
# , p=powers / powers.sum() => | draws evenly | ?
# rng.choice => np.random.default_rng(0).choice | seeds at every call | ?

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
# >= => > | needs more than p | ?
# kept / total => kept | not normalised | ?
# kept / total => kept / p | divides by p | ?
# -probs => probs | the least likely first | ?
# np.argsort(-probs) => range(len(probs)) | not sorted | ?
# kept / total => np.sort(kept)[::-1] / total | left sorted | ?
# kept / total => kept[kept > 0] / total | drops the cut words | ?

def my_top_p(probs, p):
    order = np.argsort(probs, kind="stable")[::-1]
    n = np.searchsorted(np.cumsum(probs[order]), p) + 1
    kept = probs.copy()
    kept[order[n:]] = 0
    return kept / kept.sum()
# p) + 1 => p) | leaves out the word that crosses p | ?
# probs.copy() => probs | changes its argument | ?
# kept[order[n:]] => kept[n:] | cuts by position | ?
# kept[order[n:]] => kept[probs < probs[order[:n]].min()] | keeps every tied word | ?
# kept[order[n:]] => kept[probs < p] | cuts each word under p | ?

def my_top_p(probs, p):
    ranked = sorted(enumerate(probs), key=lambda item: -item[1])
    n = next((n for n in range(1, len(probs)) if sum(q for _, q in ranked[:n]) >= p), len(probs))
    kept = dict(ranked[:n])
    return [kept.get(i, 0) / sum(kept.values()) for i in range(len(probs))]
