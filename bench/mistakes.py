"""How soon `sprague check` catches each wrong solution in examples/wrong, and how small it gets."""

import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from timing import HERE, SPRAGUE, build


def check(title, problem, command):
    start = time.perf_counter()
    done = subprocess.run(
        [SPRAGUE, "check", problem, "--json", "--", *command], capture_output=True
    )
    seconds, record = time.perf_counter() - start, json.loads(done.stdout)
    words, counts = record.get("input", "0").split()[1:], []
    while words:
        counts.append(int(words[0]))
        words = words[1 + counts[-1] * (3 if problem == "hdu5299" else 1) :]
    print(f"{title:22} {record['verdict']:8} {seconds:5.1f} s  {counts or ''}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "program")
        for name, problem in (("circles", "hdu5299"), ("merge", "hdu4111")):
            source = HERE.parent / f"examples/wrong/{name}.cpp"
            for mistake in re.search(r"enum { (.*) }", source.read_text())[1].split(", "):
                flags = ["-O2", "-w", f"-DMISTAKE={mistake}"]
                subprocess.run(["c++", *flags, source, "-o", program], check=True)
                check(f"{name} {mistake}", problem, [program])
        check("circles by a sweep", "hdu5299", build("sweep_baseline", Path(folder)))


if __name__ == "__main__":
    main()
