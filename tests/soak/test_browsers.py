"""The main flows in the two other families of browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService

import device
import visitor
from browser import Page


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.dns.disabled", True)  # which leaves it only loopback
    options.set_preference("network.connectivity-service.enabled", False)
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


def start_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(shutil.which("WebKitWebDriver"), options=options)


@pytest.fixture
def display(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        monkeypatch.setenv("DISPLAY", ":" + screen.stdout.readline().strip())
        yield
        screen.terminate()


@pytest.mark.parametrize("start", [start_firefox, start_webkit])
@pytest.mark.parametrize("flow", visitor.FLOWS)
def test_a_flow(arena, github, display, start, flow):
    with start() as driver:
        flow(arena, github, Page(driver))


@pytest.mark.parametrize("start", [start_firefox, start_webkit])
@pytest.mark.parametrize("flow", device.FLOWS)
def test_a_flow_on_the_device(arena, display, start, flow):
    with start() as driver:
        flow(arena, Page(driver))
