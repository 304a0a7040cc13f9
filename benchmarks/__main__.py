"""python -m benchmarks [group ...] [--match TEXT] [--no-peers]. With no group, the table of docs/performance.md."""

import argparse
import importlib
import pkgutil
import sys
import warnings

import numpy as np
from tabulate import tabulate

from benchmarks import groups
from benchmarks.timing import best_seconds, peak_bytes
from nntoolbox import NNToolboxWarning

HEADERS = ["case", "nntoolbox", "fastest peer", "ratio", "goal", "peak memory", "of matmul rate"]


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}" if seconds * scale < 999 else f"{seconds * scale:.0f} {unit}"


def peer_jobs(case):
    jobs = {}
    for name, prepare in case.peers.items():
        try:
            jobs[name] = prepare()
        except (ImportError, FileNotFoundError) as missing:
            print(f"{case.name}: {name} is left out ({missing})", file=sys.stderr)
    return jobs


def row(case, with_peers, matmul_rate):
    job = case.ours()
    rivals = peer_jobs(case) if with_peers else {}
    seconds, *others = best_seconds([job, *rivals.values()])
    peers, memory = dict(zip(rivals, others)), peak_bytes(job)
    fastest = min(peers, key=peers.get, default=None)
    ratio = peers[fastest] / seconds if fastest else None
    goal = ""
    if case.goal_seconds:
        goal = duration(case.goal_seconds) + (" missed" if seconds > case.goal_seconds else "")
    elif case.goal_ratio:
        goal = f"{case.goal_ratio:g}×" + (" missed" if ratio and ratio < case.goal_ratio else "")
    return [
        case.name,
        duration(seconds),
        f"{duration(peers[fastest])} {fastest}" if fastest else "",
        f"{ratio:,.{1 if ratio >= 3 else 2}f}×" if ratio else "",
        goal,
        f"{memory / 1e6:,.1f} MB",
        f"{case.flops / seconds / matmul_rate:.0%}" if case.flops else "",
    ]


def main():
    names = [module.name for module in pkgutil.iter_modules(groups.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("groups", nargs="*", help=f"any of: {', '.join(names)}")
    parser.add_argument("--match", default="", help="only the cases whose name has this text")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", NNToolboxWarning)
    square = np.ones((2000, 2000))
    matmul_rate = 2 * 2000**3 / best_seconds([lambda: square @ square])[0]
    print(f"Matrix multiplication runs at {matmul_rate / 1e9:.0f} GFLOP/s in float64.")
    for name in arguments.groups or ["summary"]:
        cases = importlib.import_module(f"benchmarks.groups.{name}").cases()
        rows = [row(case, not arguments.no_peers, matmul_rate) for case in cases if arguments.match in case.name]
        shown = HEADERS[:4] if name == "summary" else HEADERS
        columns = {header: column for header, column in zip(shown, zip(*rows)) if any(column)}
        if columns:
            print(f"\n### {name}\n\n{tabulate(columns, 'keys', 'github', disable_numparse=True)}", flush=True)


if __name__ == "__main__":
    main()
