"""Calls a LeetCode answer for each size, and prints "MARK SECONDS JSON" on a line after each call."""
import json
import runpy
import sys
import time

# LeetCode imports these, both by name and with a star. The built-in names come last, so that pow stays the usual one.
MODULES = "string re collections heapq bisect copy math random itertools functools operator sys typing builtins"


def main(path: str, mark: str, *sizes: str) -> None:
    out = sys.stdout
    imported = {"xrange": range}
    for module in MODULES.split():
        exec(f"from {module} import *\nimport {module}", imported)
    names = runpy.run_path(path, imported, "solution")
    owners = [value for value in names.values() if isinstance(value, type) and hasattr(value, "METHOD")]
    for n in sizes:
        start = time.perf_counter()
        answer = owners[-1]().METHOD(int(n)) if owners else names["METHOD"](int(n))
        seconds = time.perf_counter() - start
        out.write(f"\n{mark} {seconds} {json.dumps(answer, default=repr)}\n")
        out.flush()


main(*sys.argv[1:])
