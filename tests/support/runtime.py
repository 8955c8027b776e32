"""Inspects the runtime's worker and cache in a page of the browser tests."""

PRIMARY = "primary.wasm"
SECONDARY = "secondary.patch"

_RUNTIME_CACHE = "(await caches.open(`python ${new URL(base).pathname}`))"
_FIND_ENTRY = f"(await {_RUNTIME_CACHE}.keys()).find((key) => key.url.endsWith(name))"


def wait_until(reader, condition, timeout_seconds=60):
    """Poll `condition`, letting Playwright dispatch its events meanwhile."""
    for _ in range(timeout_seconds * 10):
        if condition():
            return
        reader.page.wait_for_timeout(100)
    raise TimeoutError(f"The condition was false for {timeout_seconds} s")


def snapshot_contains(reader, text):
    script = f"""async ([base, name, text]) => {{
      const key = {_FIND_ENTRY};
      return key && (await (await {_RUNTIME_CACHE}.match(key))?.text())?.includes(text);
    }}"""
    return reader.page.evaluate(script, [reader.server.url, "snapshot", text])


def wait_for_snapshot(reader, module_path="lessons/confusion/calculator.py"):
    """The snapshot is cached last, when the worker already runs the full module."""
    wait_until(reader, lambda: snapshot_contains(reader, module_path))
    return reader


def overwrite_cache_entry(reader, name, expression):
    """Replace the runtime cache's entry `name` by `expression`, JavaScript over its `bytes`."""
    script = f"""async ([base, name]) => {{
      const key = {_FIND_ENTRY};
      const response = await {_RUNTIME_CACHE}.match(key);
      const bytes = new Uint8Array(await response.arrayBuffer());
      await {_RUNTIME_CACHE}.put(key, new Response({expression}, response));
    }}"""
    reader.page.evaluate(script, [reader.server.url, name])


def get_python_worker(reader):
    """Return the worker that remains after the full module has replaced the primary one."""

    def list_workers():
        return [worker for worker in reader.page.workers if worker.url.startswith("blob:")]

    wait_until(wait_for_snapshot(reader), lambda: len(list_workers()) == 1)
    return list_workers()[0]
