"""Throttles a browser's pages and their workers; DevTools does not throttle workers.

The renderer processes are stopped and resumed in short time slices, so this needs a POSIX system.
"""

import contextlib
import os
import signal
import threading
import time

_TIME_SLICE_SECONDS = 0.0003
_BUSY_LOOP = """() => {
  const start = performance.now();
  let sum = 0;
  for (let step = 0; step < 1e8; step++) sum += step & 3;
  return performance.now() - start + sum * 0;
}"""


def time_busy_loop(page):
    """Return the milliseconds that a fixed loop takes, to measure the actual slowdown."""
    return min(page.evaluate(_BUSY_LOOP) for _ in range(2))


@contextlib.contextmanager
def throttle_renderers(browser, factor):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in processes if process["type"] == "renderer"]
    finished = threading.Event()

    def send_signal(signal_number):
        for pid in renderers:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal_number)

    def alternate_stop_and_resume():
        while not finished.is_set():
            resumed = time.perf_counter()
            time.sleep(_TIME_SLICE_SECONDS)
            send_signal(signal.SIGSTOP)
            time.sleep((factor - 1) * min(time.perf_counter() - resumed, 3 * _TIME_SLICE_SECONDS))
            send_signal(signal.SIGCONT)

    thread = threading.Thread(target=alternate_stop_and_resume)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
