from itertools import chain

import numpy as np


def my_attachment_score(true_heads, predicted_heads):
    right = total = 0
    for true, guess in zip(true_heads, predicted_heads):
        for t, g in zip(true, guess):
            right += t == g
            total += 1
    return right / total
# right / total => right / len(true_heads) | divided by sentences | You divide by the number of sentences
# right / total => right | count | That is the number of right heads
# right / total => 100 * right / total | percent | That is a percentage, 100 times too large
# right / total => right // total | floor division | // rounds down to a whole number
# t == g => t != g | error rate | That is the error rate, the share that is wrong
# t == g => g in true | head anywhere in the sentence | You ask whether a head is anywhere in the sentence
# t == g => t == g and t != 0 && total += 1 => total += t != 0 | root left out | The word whose head is ROOT is left out
# zip(true, guess) => zip(true[1:], guess[1:]) | first word skipped | The first word of each sentence is skipped
#     return =>         return | first sentence only | inside the loop
#         for t, g =>         right = total = 0\n        for t, g | last sentence only | Only the last sentence counts


def my_attachment_score(true_heads, predicted_heads):
    return np.mean(np.concatenate(true_heads) == np.concatenate(predicted_heads))
# np.concatenate => np.array | ragged array | ValueError


def my_attachment_score(true_heads, predicted_heads):
    same = [a == b for a, b in zip(chain(*true_heads), chain(*predicted_heads))]
    return same.count(True) / len(same)
# chain(* => ( | whole sentences | That is the share of sentences that are wholly right


def my_attachment_score(true_heads, predicted_heads):  # mean of sentences | That is the mean of the sentences' scores, where a short one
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
#  and all(head_of[w] != s1 for w in buffer) => | too eager | A right arc drops the top word, so it must wait until no
# in buffer => in buffer[:1] | next word only | Only the next word is checked
# in buffer => in head_of | attached dependents counted | You wait for dependents that are attached already
# all(head_of[w] != s1 for w in buffer) => not buffer | waits for an empty buffer | A right arc need not wait for an empty buffer, only for the
# != s1 for => != s2 for | the head's dependents | You wait for the dependents of the wrong word
# all( => any( | any for all | Your test of the buffer is wrong
# all(head_of[w] != s1 for w in buffer) => s1 not in buffer | word for its dependents | A right arc drops the top word, so it must wait until no
# head_of[s1] == s2 and => | right with no arc | You make a right arc that is not in the tree
# s2 != 0 and => | ROOT looked up | ROOT is not a key of head_of
# len(stack) < 2 => False | stack of one | With only ROOT on the stack there is no word under the top
# len(stack) < 2 => len(stack) < 3 | ROOT never takes its word | ROOT never takes its word
# s2, s1 = => s1, s2 = | s1 and s2 swapped | Left and right are swapped
# "left" => "L" && "right" => "left" && "L" => "right" | moves swapped | Left and right are swapped
# "right"\n    return "shift" => "right" | None for shift | On some inputs your function gives back None
# head_of[s2] == s1: => head_of[s2] == s1 and s1 not in map(head_of.get, buffer): | left waits for the head | You make a left arc wait for the top word's dependents
# stack[-2:] => stack[:2] | bottom of the stack | You look at the bottom of the stack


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

def my_oracle_move(stack, buffer, head_of):  # bottom of stack | reverse order
    if len(stack) < 2:
        return "shift"
    top, second = stack[0], stack[1]
    if second != 0 and head_of[second] == top:
        return "left"
    if head_of[top] == second and all(head_of[w] != top for w in buffer):
        return "right"
    return "shift"
