from itertools import chain

import numpy as np


def my_attachment_score(true_heads, predicted_heads):
    right = total = 0
    for true, guess in zip(true_heads, predicted_heads):
        for t, g in zip(true, guess):
            right += t == g
            total += 1
    return right / total
# right / total => right / len(true_heads) | divided by sentences | -
# right / total => right | count | -
# right / total => 100 * right / total | percent | -
# right / total => right // total | floor division | -
# t == g => t != g | error rate | -
# t == g => g in true | head anywhere in the sentence | -
# t == g => t == g and t != 0 && total += 1 => total += t != 0 | root left out | -
# zip(true, guess) => zip(true[1:], guess[1:]) | first word skipped | -
#     return =>         return | first sentence only | -
#         for t, g =>         right = total = 0\n        for t, g | last sentence only | -


def my_attachment_score(true_heads, predicted_heads):
    return np.mean(np.concatenate(true_heads) == np.concatenate(predicted_heads))
# np.concatenate => np.array | ragged array | -


def my_attachment_score(true_heads, predicted_heads):
    same = [a == b for a, b in zip(chain(*true_heads), chain(*predicted_heads))]
    return same.count(True) / len(same)
# chain(* => ( | whole sentences | -


def my_attachment_score(true_heads, predicted_heads):  # mean of sentences | -
    return np.mean([np.mean(np.equal(t, p)) for t, p in zip(true_heads, predicted_heads)])


def my_oracle_move(stack, buffer, head_of):
    if len(stack) < 2:
        return "shift"
    s2, s1 = stack[-2:]
    if s2 != 0 and head_of[s2] == s1:
        return "left"
    if head_of[s1] == s2 and all(head_of[w] != s1 for w in buffer):
        return "right"
    return "shift"
#  and all(head_of[w] != s1 for w in buffer) => | too eager | -
# in buffer => in buffer[:1] | next word only | -
# in buffer => in head_of | attached dependents counted | -
# all(head_of[w] != s1 for w in buffer) => not buffer | waits for an empty buffer | -
# != s1 for => != s2 for | the head's dependents | -
# all( => any( | any for all | -
# all(head_of[w] != s1 for w in buffer) => s1 not in buffer | word for its dependents | -
# head_of[s1] == s2 and => | right with no arc | -
# s2 != 0 and => | ROOT looked up | -
# len(stack) < 2 => False | stack of one | -
# len(stack) < 2 => len(stack) < 3 | ROOT never takes its word | -
# s2, s1 = => s1, s2 = | s1 and s2 swapped | -
# "left" => "L" && "right" => "left" && "L" => "right" | moves swapped | -
# "right"\n    return "shift" => "right" | None for shift | -
# head_of[s2] == s1: => head_of[s2] == s1 and s1 not in map(head_of.get, buffer): | left waits for the head | -
# stack[-2:] => stack[:2] | bottom of the stack | -


def my_oracle_move(stack, buffer, head_of):
    waiting = {head_of.get(word) for word in stack + buffer}
    if len(stack) > 1:
        for move, leaves, stays in [("left", -2, -1), ("right", -1, -2)]:
            if head_of.get(stack[leaves]) == stack[stays] and stack[leaves] not in waiting:
                return move
    return "shift"


def my_oracle_move(stack, buffer, head_of):
    if len(stack) >= 3 and head_of[stack[-2]] == stack[-1]:
        return "left"
    children = [w for w, h in head_of.items() if h == stack[-1]]
    ready = len(stack) >= 2 and head_of[stack[-1]] == stack[-2] and not set(children) & set(buffer)
    return "right" if ready or not buffer else "shift"
