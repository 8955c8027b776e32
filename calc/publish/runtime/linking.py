"""Removes the symbols of Pyodide that neither the worker nor NumPy uses.

For compiled packages, Pyodide's wasm exports about ten thousand symbols and its script defines
libraries such as SDL and OpenGL. They add to the download and to every start.
"""

import re

from calc.publish.project import run_esbuild
from calc.publish.runtime import wasm
from calc.publish.runtime.wasm import Section

# Statements of the script that Emscripten generates.
_EXPORT_BINDING = re.compile(rb'(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;?')
_BINDING_VARIABLES = re.compile(rb"var [\w,]+;(?=function assignWasmExports)")
_IMPORT_OBJECT = re.compile(rb"(?<=var wasmImports=\{)[^}]*")
_MODULE_PROPERTY = re.compile(rb'Module\["(\w+)"\]=\1;')
_SIGNATURE = re.compile(rb'(?<=[;}])(\w+)\.sig="\w+";')
_FACTORY = re.compile(
    rb"async function \w+\(moduleArg=\{\}\)\{(.*);return moduleRtn\}export default \w+;\s*",
    re.DOTALL,
)


def _filter_statements(pattern: re.Pattern[bytes], script: bytes, names: set[bytes]) -> bytes:
    """Empty the matches of `pattern` in `script` whose first group is not in `names`."""
    return pattern.sub(lambda match: match[0] if match[1] in names else b";", script)


def _remove_unused_libraries(script: bytes, caller: bytes, imports: bytes) -> bytes:
    """Remove what keeps unimported functions referenced, so that esbuild can drop them."""
    [import_object] = _IMPORT_OBJECT.findall(script)
    entries = [
        entry
        for entry in import_object.split(b",")
        if wasm.encode_sized(entry.partition(b":")[0]) in imports
    ]
    script = script.replace(import_object, b",".join(entries))
    script = _filter_statements(_SIGNATURE, script, {e.rpartition(b":")[2] for e in entries})
    property_readers = _MODULE_PROPERTY.sub(b"", script) + caller
    read_properties = set(re.findall(rb'[Mm]odule(?:\.|\[")(\w+)', property_readers))
    return _filter_statements(_MODULE_PROPERTY, script, read_properties)


def _minify_factory(script: bytes) -> bytes:
    """Return `script` as a global `createPyodideModule`, which the worker's script can call."""
    [body] = _FACTORY.findall(script)
    # esbuild drops unused declarations only at the top level, and only without a direct `eval`.
    source = body.decode().replace("eval(", "(0,eval)(") + ";moduleArg.result=moduleRtn"
    minified = run_esbuild(stdin={"contents": source}, format="esm", bundle=False, treeShaking=True)
    return (
        b"globalThis.createPyodideModule=async moduleArg=>{%s;return moduleArg.result}" % minified
    )


def remove_unused_symbols(
    module: bytes, script: bytes, caller: bytes, extensions: list[bytes]
) -> tuple[bytes, bytes]:
    """Return Pyodide's `module` and `script` with only the symbols that are referenced.

    A reference is an identifier in `script` or `caller`, which are JavaScript, or an import of
    `module` or of one of `extensions`, which are WebAssembly.
    """
    script_logic = _BINDING_VARIABLES.sub(b"", _EXPORT_BINDING.sub(b"", script))
    identifiers = set(re.findall(rb"\w+", script_logic + caller))
    imports = b"".join(wasm.read_sections(each)[Section.IMPORT] for each in (module, *extensions))
    sections = wasm.read_sections(module)
    sections[Section.EXPORT] = wasm.encode_vector(
        [
            entry
            for name, entry in wasm.iter_exports(sections[Section.EXPORT])
            if {name, b"_" + name} & identifiers or wasm.encode_sized(name) in imports
        ]
    )
    script = _filter_statements(_EXPORT_BINDING, script, identifiers)
    script = _remove_unused_libraries(script, caller, imports)
    return wasm.write_module(sections), _minify_factory(script)
