"""Nim-sequences and period proofs, whole process, beside any peer."""

import argparse
import json
import shlex
import sys
import tempfile
from pathlib import Path

from timing import SPRAGUE, build, race, run

# Preperiod and period, from Flammenkamp's and Czajka's tables.
PROOFS = {"0.16": (105351, 149459), "0.56": (326640, 144), "0.127": (46578, 4)}
LONG_PROOFS = {"0.376": (2268248, 4), "0.354": (10061916, 1180)}
LARGE = """
from random import Random
from time import perf_counter
from sprague.games import graph, hackenbush
for n in (10**5, 10**6):
    pick = Random(1).randrange
    tree = [(pick(max(v - 50, 0), v), v) for v in range(1, n + 1)]
    mesh = tree[: n // 2] + [(pick(n // 2), pick(n // 2)) for _ in range(n // 2)]
    dag = [(min(edge), max(edge) + 1) for edge in mesh]
    for title, solve in [
        ("Hackenbush tree", lambda: hackenbush(tree).grundy()),
        ("Hackenbush graph", lambda: hackenbush(mesh).grundy()),
        ("tokens, no cycles", lambda: graph(dag, [0, 1, 2]).grundy()),
        ("tokens, cycles", lambda: graph(mesh, [0, 1, 2]).outcome()),
    ]:
        start = perf_counter()
        solve()
        print(f"{title:18} {n:>9,} edges: {perf_counter() - start:.1f} s")
"""


def report(title, results):
    ours = results.pop("sprague")
    line = f"{title:18} sprague {ours.seconds:.2f} s, {ours.megabytes:.0f} MB"
    for name, theirs in results.items():
        line += f" | {name} {theirs.seconds:.2f} s, {theirs.seconds / ours.seconds:.1f}x"
    print(line, flush=True)
    return ours.output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="values, proofs, long, dense, graphs (default: all)"
    )
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="run with two more words: a code or `grundy`, and the most heaps to compute",
    )
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    parts = options.parts or ["values", "proofs", "long", "dense", "graphs"]

    def compare(title, arguments, code, heaps, repeats):
        commands = {"sprague": [SPRAGUE, "period", *arguments, "--json"]}
        if options.peer:
            commands["peer"] = [*shlex.split(options.peer), code, str(heaps)]
        return json.loads(report(title, race(commands, repeats=repeats)))

    if "values" in parts:
        for name, code in (("octal:0.6", "0.6"), ("grundys-game", "grundy")):
            compare(f"{name} 2^20", [name, "--up-to", "2^20"], code, 2**20, options.repeats)
    for part, proofs, flags in (("proofs", PROOFS, []), ("long", LONG_PROOFS, ["--up-to", "2^25"])):
        for code, published in proofs.items() if part in parts else ():
            repeats = 1 if flags else 3 * options.repeats
            found = compare(f"proof of {code}", [f"octal:{code}", *flags], code, 2**25, repeats)
            if (found["status"], found["preperiod"], found["period"]) != ("proved", *published):
                sys.exit(f"{code}: {found}")
    if "dense" in parts:
        with tempfile.TemporaryDirectory() as folder:
            plain = build("plain_octal", Path(folder))
            for last in ("30000", "200000"):
                ours = [
                    sys.executable,
                    "-c",
                    f"from sprague.games import *; print(octal('0.007')({last}).grundy())",
                ]
                results = race(
                    {"sprague": ours, "plain C++": [*plain, last]}, repeats=options.repeats
                )
                expected = results["plain C++"].output
                if report(f"0.007 to {last}", results) != expected:
                    sys.exit("0.007: the values differ")
    if "graphs" in parts:
        print(run([sys.executable, "-c", LARGE]).output.decode(), end="")


if __name__ == "__main__":
    main()
