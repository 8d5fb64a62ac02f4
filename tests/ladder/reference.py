"""The rules of word ladders in plain Python, and random lists to try them on."""

import itertools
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


def shortest_ladders(graph, scores, start, end, avoid=()):
    """All of them: by the rarest word between the ends, then the total score, then the alphabet."""
    ladders = [[start]]
    seen = {start, *avoid} - {end}
    while ladders and not any(ladder[-1] == end for ladder in ladders):
        ladders = [[*ladder, w] for ladder in ladders for w in graph[ladder[-1]] if w not in seen]
        seen |= {ladder[-1] for ladder in ladders}
    found = [ladder for ladder in ladders if ladder[-1] == end]

    def rank(ladder):
        between = [scores[word] for word in ladder[1:-1]]
        return -min(between, default=0), -sum(between), ladder

    return sorted(found, key=rank)


def random_list(seed, alphabet, lengths, count):
    """A dict of word to score, with few scores so that ladders tie."""
    draw = random.Random(seed)
    words = ("".join(draw.choices(alphabet, k=draw.choice(lengths))) for _ in range(count))
    return {word: draw.choice((-5, 40, 50, 50, 60, 60, 60)) for word in words}
