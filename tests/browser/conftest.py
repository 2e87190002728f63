import os
import shutil
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.piece import OFFSCREEN, Piece
from support.tune import Tune

INI = f"""; My piece <b>
{OFFSCREEN.replace("160x90", "480x270")}
[Motion]
  gain = 2   ; keep this note

[gesture mine]
about = <img src=x onerror="document.title='broken into'">
[trigger button]
key = f24
""".replace("\n", "\r\n")

SCREENS = {"phone": {"width": 390, "height": 844, "pixelRatio": 2, "touch": True}, "laptop": {"width": 1280, "height": 800, "pixelRatio": 1, "touch": False, "mobile": False}}


@pytest.fixture(scope="session", params=SCREENS)
def browser(request):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": SCREENS[request.param]})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.implicitly_wait(20)
        driver.screen_name = request.param
        yield driver


@pytest.fixture
def piece(tmp_path):
    with Piece(tmp_path, INI) as running:
        yield running


@pytest.fixture
def tune(piece):
    with Tune(env=piece.env) as running:
        yield running


@pytest.fixture
def page(browser, tune):
    browser.get(tune.address)
    browser.find_element("id", "motion.gain")
    yield browser
    browser.get("about:blank")
