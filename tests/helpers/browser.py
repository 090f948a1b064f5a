"""A page in any browser, and headless Chromium, which is kept from every host but loopback."""

import base64
import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from harness import wait_for

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def start_chromium(whole=False, logs=True):
    """The headless shell is the same engine without the browser's own windows, and much quicker."""
    options = webdriver.ChromeOptions()
    # Debian's script of that name does not pass on the signal that ends the browser.
    shell = None if whole else shutil.which("chromium-headless-shell", path="/usr/lib/chromium")
    options.binary_location = shell or shutil.which("chromium")
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    if logs:
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.open("about:blank")

    def open(self, url):
        self.driver.get(str(url))

    def click(self, selector):
        element = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def paste(self, selector, text):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.driver.execute_script(script, self.find(selector), text)

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def download(self, selector):
        return self.download_bytes(selector).decode()

    def download_bytes(self, selector):
        """The file that a click makes, which is then not saved."""
        self.driver.execute_script(
            "URL.createObjectURL = file => (window.made = file, '');"
            "HTMLAnchorElement.prototype.click = () => {};"
        )
        self.click(selector)
        address = self.driver.execute_async_script(
            "const reader = new FileReader(); reader.readAsDataURL(window.made);"
            "reader.onload = () => arguments[0](reader.result);"
        )
        return base64.b64decode(address.partition(",")[2])

    def watch(self):
        """Wait until the viewer has left its first tick."""
        wait_for(lambda: self.evaluate("document.getElementById('seek')?.value > 0"))

    def watch_frame(self):
        self.driver.execute_script("arguments[0].scrollIntoView()", self.find("iframe"))
        wait_for(lambda: self.find("iframe").get_attribute("src"))
        self.driver.switch_to.frame(self.find("iframe"))
        self.watch()
        self.driver.switch_to.default_content()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector="body"):
        # Firefox gives nothing at all if the page unloads meanwhile.
        listed = f"[document.querySelector({json.dumps(selector)})?.innerText ?? '']"
        return wait_for(lambda: self.evaluate(listed))[0]

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def overflows(self):
        return self.evaluate("(all => all.scrollWidth > all.clientWidth)(document.documentElement)")


class Browser(Page):
    """Chromium, which can also stand in for a phone, and tell what it logged and fetched."""

    def __init__(self, driver):
        super().__init__(driver)
        self.resize(1280, 900)
        self.errors(), self.requests()

    def resize(self, width, height, density=1):
        metrics = dict(width=width, height=height, deviceScaleFactor=density, mobile=width < 600)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self):
        events = [json.loads(entry["message"]) for entry in self.driver.get_log("performance")]
        sent = [
            e["message"] for e in events if e["message"]["method"] == "Network.requestWillBeSent"
        ]
        return [event["params"]["request"]["url"] for event in sent]
