"""Play a game and step a viewer in real JupyterLab, in Firefox and in WebKit.

On Debian it needs firefox-esr, webkit2gtk-driver and xvfb, and conda-forge's geckodriver on PATH.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/browser"))
import hosts
from lab import KERNEL, write_notebook

# In order of preference. A card may lie under its neighbour, but its own strip is always in sight.
NEXT_CLICK = (".c8-suits .c8-suit", ".c8-playable", ".c8-may", ".c8-left > button:not([hidden])")


def installed(program: str) -> str:
    """A program's path. Without one, Selenium would download its own."""
    return shutil.which(program) or sys.exit(f"{program} is not on PATH. {__doc__}")


def firefox() -> WebDriver:
    """Start Firefox."""
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit() -> WebDriver:
    """Start WebKitGTK, which has Safari's engine."""
    return webdriver.WebKitGTK(service=WebKitService(installed("WebKitWebDriver")))


def wait(page: WebDriver, until: Callable[[], object]) -> object:
    """The first answer that is true."""
    passing = JavascriptException, StaleElementReferenceException
    return WebDriverWait(page, 90, 0.1, passing).until(lambda _: until())


def find(page: WebDriver, selector: str) -> list[WebElement]:
    """The widget's parts that match."""
    return page.find_elements("css selector", f".crazy8 {selector}")


def click_on(page: WebDriver) -> bool:
    """Click the next thing that plays the game, if any. Says whether the game is over."""
    for target in [each for selector in NEXT_CLICK for each in find(page, selector)][:1]:
        time.sleep(0.6)  # Cards are still flying, and a quick second click is taken for a double.
        ActionChains(page).move_to_element(target).click().perform()
        time.sleep(0.3)
    return bool(find(page, ".c8-ending:not([hidden])"))


def check(page: WebDriver, address: str, picture: Path) -> None:
    """Play to the end, and then step through the replay by button and by key."""
    page.set_window_size(1100, 1100)
    page.get(address)
    wait(page, lambda: page.execute_script(f"return {KERNEL}.status === 'idle'"))
    page.execute_script("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    wait(page, lambda: click_on(page))
    next(each for each in find(page, ".c8-ending button") if each.text == "Replay").click()
    wait(page, lambda: find(page, "[aria-label='Next move']"))
    find(page, "[aria-label='Next move']")[0].click()
    ActionChains(page).send_keys(Keys.ARROW_RIGHT).perform()
    wait(page, lambda: find(page, ".c8-place")[0].text.startswith("2 /"))
    time.sleep(1)
    page.save_screenshot(picture)


if __name__ == "__main__":
    pictures = Path("dist")
    pictures.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name, hosts.jupyter("jupyterlab", Path(name)) as server:
        for start in (firefox, webkit):
            kind = start.__name__
            write_notebook(
                Path(name, f"{kind}.ipynb"), "import crazy8_widget as c8\nc8.play(seed=3)"
            )
            with start() as browser:
                url = f"{server}/lab/workspaces/{kind}/tree/{kind}.ipynb?token={hosts.TOKEN}"
                check(browser, url, pictures / f"{kind}.png")
            print(f"{kind}: played a game and stepped a viewer. See {pictures / kind}.png.")
