"""The declared verbs, and each one's example as a command and as a request."""

import shlex

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import SEED
from fastpuzzle.front import arguments
from fastpuzzle.front.puzzles import every_verb

VERBS = every_verb()


def example_of(method):
    """The words after the verb, without `-o` and `--format`, and the same request as params."""
    verb = VERBS[method]
    words = shlex.split(verb.example.rpartition("fastpuzzle ")[2])[2:]
    for flag in {"-o", "--format"} & set(words):
        del words[words.index(flag) : words.index(flag) + 2]
    names = [option.name for option in verb.options]
    words += ["--seed", "1"] * (SEED.name in names and "--seed" not in words)
    parsed, params = arguments.parse(method, verb, words), {}
    for option in verb.options:
        value = getattr(parsed, option.name)
        if option.kind is Source and value:
            params[option.name] = (value[0] if option.many else value).text(1 << 20)
        elif value not in (option.default, [], None):
            params[option.name] = value
    return words, params
