"""Times `ruleshift solve` on large .efg trees, whole, with its start-up and clingo's process.

python benchmarks/trees.py [--leaves 100000] [--depth 5000]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

HEADER = 'EFG 2 R "" { "Player 1" "Player 2" }\n'
COMMAND = [sys.executable, "-c", "from ruleshift.cli.app import main; main()", "solve", "--json"]


def even(leaves):
    """Alternating, with ten moves a node and whole payoffs."""
    random, numbers = Random(0), count(1)
    pending = [(leaves, 0)]
    while pending:
        size, mover = pending.pop()
        if size == 1:
            yield f't "" {next(numbers)} "" {{ {random.randrange(100)}, {random.randrange(100)} }}'
            continue
        parts = [len(range(first, size, 10)) for first in range(min(size, 10))]
        actions = " ".join(f'"{place}"' for place in range(len(parts)))
        yield f'p "" {mover + 1} {next(numbers)} "" {{ {actions} }} 0'
        pending += [(part, 1 - mover) for part in parts]


def ragged(leaves):
    """Binary and lopsided, with random movers, chance at a tenth of the nodes, and decimals."""
    random, numbers = Random(0), count(1)
    pending = [leaves]
    while pending:
        size = pending.pop()
        if size == 1:
            first, second = (random.randrange(1000) / 10 for _ in range(2))
            yield f't "" {next(numbers)} "" {{ {first}, {second} }}'
            continue
        if random.random() < 0.1:
            yield f'c "" {next(numbers)} "" {{ "l" 1/3 "r" 2/3 }} 0'
        else:
            yield f'p "" {random.choice([1, 2])} {next(numbers)} "" {{ "l" "r" }} 0'
        left = random.randrange(1, size)
        pending += [left, size - left]


def chain(depth):
    """A centipede."""
    for step in range(depth):
        payoffs = (step + 2, step) if step % 2 == 0 else (step, step + 2)
        yield f'p "" {step % 2 + 1} {step + 1} "" {{ "take" "pass" }} 0'
        yield f't "" {step + 1} "" {{ {payoffs[0]}, {payoffs[1]} }}'
    yield f't "" {depth + 1} "" {{ {depth}, {depth} }}'


def seconds_used():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(path, *options):
    before = seconds_used()
    run = subprocess.run([*COMMAND, path, *options], capture_output=True, check=True)
    return seconds_used() - before, json.loads(run.stdout)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--leaves", type=int, default=100_000)
    parser.add_argument("--depth", type=int, default=5_000)
    sizes = parser.parse_args()
    print("Tree | Nodes | Level | Decided | CPU seconds | Times a tree of one leaf")
    with tempfile.TemporaryDirectory() as folder:
        path, least = Path(folder) / "tree.efg", None
        for make, size in (
            (even, 1),
            (even, sizes.leaves),
            (ragged, sizes.leaves),
            (chain, sizes.depth),
        ):
            path.write_text(HEADER + "\n".join(make(size)), encoding="utf-8")
            for level in ("3", "common"):
                seconds, found = measure(path, "--search", "hybrid", "--level", level)
                least = least or seconds
                counts = f"{found['nodes']:,} | {level} | {len(found['decided']):,}"
                print(f"{make.__name__} | {counts} | {seconds:.1f} | {seconds / least:.1f}")
