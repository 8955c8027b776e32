"""Downloads NumPy's WebAssembly wheel and trims it to the array core."""

import re
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from calc.publish.project import build_cached, run_tool
from calc.publish.runtime.archives import Files, read_zip
from calc.publish.runtime.bytecode import get_pyodide_info

_INCLUDED_PATH = re.compile(
    r"numpy/((_core|_typing|_utils|char|lib|matrixlib|rec|strings|typing)/)?(?!conftest)\w+\.py"
    r"|numpy/_core/_multiarray_umath\.[\w-]+\.so"
)
# Replacements for large modules that the core imports. Calling anything else in them raises.
_STUBS = {
    "numpy/_core/_add_newdocs.py": "",
    "numpy/_core/_add_newdocs_scalars.py": "",
    "numpy/linalg/__init__.py": """
def eigvals(*arguments, **options):
    raise NotImplementedError("numpy.linalg is not available in the browser")
inv = lstsq = matrix_power = eigvals
""",
    "numpy/ma/__init__.py": """
def is_masked(array):
    return False
isMaskedArray = is_masked
""",
}


def load_numpy_wheel() -> Files:
    """Return the files of the browser's wheel for the NumPy version that the build runs with."""
    arguments = [
        f"numpy=={version('numpy')}",
        f"--platform=pyemscripten_{get_pyodide_info('abi_version')}_wasm32",
        f"--python-version={get_pyodide_info('python')}",
        "--only-binary=:all:",
    ]

    def download_wheel() -> bytes:
        with tempfile.TemporaryDirectory() as directory:
            run_tool(sys.executable, "-m", "pip", "download", "--dest", directory, *arguments)
            [path] = Path(directory).glob("numpy-*.whl")
            return path.read_bytes()

    return read_zip(build_cached("numpy", map(str.encode, arguments), download_wheel))


def trim_numpy(wheel: Files) -> Files:
    included = {path: content for path, content in wheel.items() if _INCLUDED_PATH.fullmatch(path)}
    return included | {path: source.encode() for path, source in _STUBS.items()}
