"""Chromium, Firefox and WebKit behind one small interface.

- ``open(url, width=1280)`` loads a page.
- ``run(function, *arguments)`` calls a JavaScript function, and awaits its result.
- ``click(selector)`` and ``type(selector, text)``, where a line break presses Enter.
- ``control(letter)`` presses Control and that letter.
- ``screenshot(path)`` saves a PNG.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver import Keys

from _ext.output import browser

WIDEST, HEIGHT = 1440, 900
PATIENCE = 120  # seconds
FIREFOX_SETTINGS = """
user_pref("marionette.port", 0); // any free port, whose number goes in the profile
user_pref("ui.useOverlayScrollbars", 1); // as on a phone, they take no room
"""
LOAD_FRAME = """(src, width) => new Promise((loaded) => {
    const frame = document.querySelector("iframe");
    Object.assign(frame, {width, src, onload: () => loaded()});
})"""


class Missing(Exception):
    """A program that an engine needs is not installed."""


def program(package, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise Missing(f"{names[0]} is not on PATH: try `apt install {package}`")


@contextmanager
def _running(*command, stdout=subprocess.DEVNULL):
    quiet = {"stdout": stdout, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **quiet) as process:
        try:
            yield process
        finally:
            process.terminate()


class ChromiumTab:
    def __init__(self, page):
        self.page = page

    def open(self, url, width=1280):
        self.page.goto("about:blank")
        self.page.set_viewport_size({"width": width, "height": HEIGHT})
        self.page.goto(url)

    def run(self, function, *arguments):
        return self.page.evaluate(f"all => ({function})(...all)", list(arguments))

    def click(self, selector):
        self.page.locator(selector).first.click()

    def type(self, selector, text):
        self.page.locator(selector).first.press_sequentially(text)

    def control(self, letter):
        self.page.keyboard.press(f"Control+{letter}")

    def screenshot(self, path):
        self.page.screenshot(path=path)


class FramedTab:
    """A page in a frame, since these browsers have no window as narrow as a phone."""

    def open(self, url, width=1280):
        self.go(Path(__file__).with_name("frame.html").as_uri())
        self.run(LOAD_FRAME, url, width)
        self.enter(self.find("iframe"))

    def run(self, function, *arguments):
        return self.execute(f"return ({function})(...arguments)", arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def type(self, selector, text):
        self.click(selector)
        self.press(text.replace("\n", Keys.ENTER))


class FirefoxTab(FramedTab):
    def __init__(self, driver):
        self.driver, self.enter = driver, driver.switch_to_frame

    def go(self, url):
        self.driver.switch_to_frame()
        self.driver.navigate(url)

    def execute(self, script, arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def control(self, letter):
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.screenshot(format="binary", full=False))


class WebKitTab(FramedTab):
    def __init__(self, driver):
        self.driver, self.go, self.enter = driver, driver.get, driver.switch_to.frame
        self.screenshot = driver.save_screenshot

    def execute(self, script, arguments):
        return self.driver.execute_script(script, *arguments)

    def press(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def control(self, letter):
        keys = webdriver.ActionChains(self.driver)
        keys.key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()


@contextmanager
def chromium():
    program("chromium", *browser.NAMES)
    with browser.chromium() as running:
        yield ChromiumTab(running.new_page())


@contextmanager
def firefox():
    path = program("firefox-esr", "firefox-esr", "firefox")
    with TemporaryDirectory() as profile:
        Path(profile, "user.js").write_text(FIREFOX_SETTINGS)
        port = Path(profile, "MarionetteActivePort")
        with _running(path, "--headless", "--marionette", "--profile", profile):
            Wait(None, timeout=PATIENCE).until(
                lambda _: port.exists() and port.read_text()
            )
            driver = Marionette(port=int(port.read_text()))
            driver.start_session()
            driver.timeout.script = PATIENCE
            driver.set_window_rect(width=WIDEST, height=HEIGHT)
            yield FirefoxTab(driver)
            driver.delete_session()


@contextmanager
def webkit():
    path = program("webkit2gtk-driver", "WebKitWebDriver")
    screen = ("-displayfd", "1", "-screen", "0", f"{WIDEST}x{HEIGHT}x24")
    with _running(program("xvfb", "Xvfb"), *screen, stdout=subprocess.PIPE) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_script_timeout(PATIENCE)
            driver.set_window_size(WIDEST, HEIGHT)
            yield WebKitTab(driver)


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}


def address(page):
    """The address of a page that `make html` built, such as "ko/index.html"."""
    return (Path(__file__).parents[2] / "_build/html" / page).as_uri()
