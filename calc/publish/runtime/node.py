"""Runs a script of this package in Node, on the runtime that the browser gets."""

import json
import tempfile
from pathlib import Path
from typing import Any

from calc.publish.project import SCRIPTS, build_cached, run_tool
from calc.publish.runtime.archives import Files


def run_node_script(name: str, files: Files, job: object) -> Any:
    """Run the script `name` on `files` and `job`, and return its result. See node_job.js."""
    script = Path(__file__).with_name(name)
    job_json = json.dumps(job).encode()

    def run_script() -> bytes:
        """The scripts are too short for V8's optimising compiler to pay off."""
        with tempfile.TemporaryDirectory() as directory:
            for filename, content in files.items():
                (Path(directory) / filename).write_bytes(content)
            return run_tool(
                "node",
                "--no-wasm-tier-up",
                "--no-wasm-dynamic-tiering",
                script,
                directory,
                stdin=job_json,
            )

    sources = [script, SCRIPTS / "runtime/interpreter.js", SCRIPTS / "runtime/session.js"]
    inputs = [*files.values(), job_json, *(path.read_bytes() for path in sources)]
    return json.loads(build_cached(script.stem, inputs, run_script))
