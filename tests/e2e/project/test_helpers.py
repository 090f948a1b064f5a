"""The tests leave nothing running."""

import psutil

from browser import start_chromium
from harness import gone, wait_for


def test_chromium_ends_with_its_driver():
    with start_chromium() as driver:
        family = psutil.Process(driver.service.process.pid).children(recursive=True)
    assert family
    wait_for(lambda: all(gone(process.pid) for process in family))
