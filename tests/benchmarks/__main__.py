"""`make bench` runs every benchmark, and `make bench ARGS="core crawl"` some. Prints a Markdown table."""

import subprocess
import sys
from pathlib import Path

every = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if '"__main__":' in path.read_text())
print("| What | Measured | Goal | Baseline |\n| --- | --- | --- | --- |", flush=True)
names = sys.argv[1:] or [name for name in every if name != "__main__"]
failed = [name for name in names if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode]
sys.exit(f"Could not be measured: {', '.join(failed)}" if failed else 0)
