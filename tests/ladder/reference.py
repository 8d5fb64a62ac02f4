"""The rules of word ladders in plain Python, and random lists to try them on."""

import itertools
import math
import random

import networkx


def is_move(a, b, insert_delete=False):
    if len(a) == len(b):
        return sum(x != y for x, y in zip(a, b)) == 1
    shorter, longer = sorted((a, b), key=len)
    return insert_delete and any(
        longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer))
    )


def graph_of(words, insert_delete=False):
    graph = networkx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(p for p in itertools.combinations(words, 2) if is_move(*p, insert_delete))
    return graph


def shortest_ladders(graph, start, end, avoid=()):
    ladders = [[start]]
    seen = {start, *avoid} - {end}
    while ladders and not any(ladder[-1] == end for ladder in ladders):
        ladders = [[*ladder, w] for ladder in ladders for w in graph[ladder[-1]] if w not in seen]
        seen |= {ladder[-1] for ladder in ladders}
    return [ladder for ladder in ladders if ladder[-1] == end]


def rarest(ladder, scores):
    """The least score between its ends."""
    return min((scores[word] for word in ladder[1:-1]), default=math.inf)


def ways_on(ladders, scores):
    """For each second word of these ladders, the best one through it, in the order of choice."""

    def rank(ladder):
        return -rarest(ladder, scores), -sum(scores[word] for word in ladder[1:]), ladder

    if len(ladders[0]) == 1:
        return ladders
    groups = itertools.groupby(sorted(ladder[1:] for ladder in ladders), lambda rest: rest[0])
    return sorted(([ladders[0][0], *ways_on([*rests], scores)[0]] for _, rests in groups), key=rank)


def random_list(seed, alphabet, lengths, count):
    """A dict of word to score, with few scores so that ladders tie."""
    draw = random.Random(seed)
    words = ("".join(draw.choices(alphabet, k=draw.choice(lengths))) for _ in range(count))
    return {word: draw.choice((-5, 40, 50, 50, 60, 60, 60)) for word in words}
