"""The tuning page in Chromium, as a phone and as a laptop."""

import re
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from support.program import MOSHBOX
from support.waiting import until

PREVIEW_COLOURFULNESS = """
const image = document.getElementById("preview"), canvas = new OffscreenCanvas(32, 18).getContext("2d");
if (!image.naturalWidth) return null;
canvas.drawImage(image, 0, 0, 32, 18);
const pixels = canvas.getImageData(0, 0, 32, 18).data;
let sum = 0;
for (let i = 0; i < pixels.length; i += 4) sum += Math.abs(pixels[i] - pixels[i + 2]);
return sum / (32 * 18);
"""


def css(page, selector):
    found = page.find_element("css selector", selector)
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
    return found


def preview(page, condition):
    until(lambda: (colourfulness := page.execute_script(PREVIEW_COLOURFULNESS)) is not None and condition(colourfulness))


def touch(page, element, kind):
    box = page.execute_script("return arguments[0].getBoundingClientRect().toJSON()", element)
    points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}] if kind == "touchStart" else []
    page.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_it_fits_is_dark_and_shows_ini_text_as_text(page):
    preview(page, lambda colourfulness: colourfulness > 5)
    until(lambda: re.match(r"clean · [1-9]\d* fps", css(page, "#summary").text))
    page.save_screenshot(str(Path(MOSHBOX).with_name(f"tune-{page.screen_name}.png")))
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert page.execute_script("return getComputedStyle(document.body).backgroundColor") == "rgb(7, 7, 7)"
    assert css(page, '.hold[data-gesture="mine"]').get_attribute("title").startswith("<img") and page.title == "moshbox"
    assert "off; fired 0" in css(page, "#parts").text


def test_a_slider_reaches_the_piece_and_save_changes_only_its_line(page, piece):
    before = piece.ini.read_bytes()
    css(page, 'input[type="range"][aria-label="gain"]').send_keys(Keys.END)
    until(lambda: piece.has("gain = 8"))
    assert piece.ask("status")["config"]["unsaved"] == 1 and piece.ini.read_bytes() == before
    until(lambda: css(page, "#save").is_enabled())
    css(page, "#save").click()
    until(lambda: css(page, "#message").text.startswith("Saved"))
    assert piece.ini.read_bytes() == before.replace(b"gain = 2 ", b"gain = 8 ")
    assert piece.ask("status")["config"]["unsaved"] == 0 and piece.has("gain = 8")


def test_a_look_and_its_slider_change_the_preview_and_revert_undoes_them(page, piece):
    css(page, '.choices button[value="glyphs"]').click()
    piece.wait(lambda s: s["look"] == "glyphs")
    css(page, '[id="look.glyphs.size"]')
    css(page, '.choices button[value="chrome"]').click()
    for key in ("size", "backdrop"):
        css(page, f'[id="look.chrome.{key}"] + input').send_keys(Keys.HOME)
    preview(page, lambda colourfulness: colourfulness < 3)
    css(page, "#revert").click()
    preview(page, lambda colourfulness: colourfulness > 10)
    assert piece.ask("status")["look"] == "none"


def test_the_way_back_to_the_default_and_a_bad_number(page, piece):
    css(page, '.control:has([id="motion.gain"]) .reset').click()
    until(lambda: piece.has("gain = 1.2"))
    css(page, '[id="motion.gain"]').send_keys(",5\n")
    until(lambda: "no comma" in css(page, "#message").text)


def test_the_motion_view_is_never_saved(page, piece):
    css(page, "#motion").click()
    until(lambda: piece.has("view = motion") and css(page, "#motion").get_attribute("aria-pressed") == "true")
    assert not css(page, "#save").is_enabled()
    css(page, "#motion").click()
    until(lambda: piece.has("view = normal"))


def test_holding_by_touch_and_by_keyboard(page, piece):
    button = css(page, '.hold[data-gesture="zoom"]')
    touch(page, button, "touchStart")
    start = piece.wait(lambda s: s["gesture"] == "zoom")["uptime_s"]
    assert piece.wait(lambda s: s["uptime_s"] > start + 2.5)["gesture"] == "zoom"
    touch(page, button, "touchEnd")
    piece.wait(lambda s: s["gesture"] is None)
    page.execute_script("arguments[0].focus()", button)
    ActionChains(page).key_down(Keys.SPACE).perform()
    piece.wait(lambda s: s["gesture"] == "zoom")
    ActionChains(page).key_up(Keys.SPACE).perform()
    piece.wait(lambda s: s["gesture"] is None)


def test_a_latch_lets_go_when_the_connection_drops(page, piece):
    css(page, '.latch[data-gesture="sink"]').click()
    piece.wait(lambda s: s["gesture"] == "sink")
    page.set_network_conditions(offline=True, latency=0, throughput=0)
    try:
        piece.wait(lambda s: s["gesture"] is None)
        until(lambda: "No answer" in css(page, "#summary").text)
    finally:
        page.delete_network_conditions()
    until(lambda: "fps" in css(page, "#summary").text)


def test_save_as_gesture(page, piece):
    before = piece.ini.read_bytes()
    Select(css(page, "#scope")).select_by_value("bloom")
    css(page, '[id="gesture.bloom.mosh.block_size"]').send_keys(Keys.CONTROL, "a", Keys.NULL, "40\n")
    until(lambda: piece.has("mosh.block_size = 40"))
    css(page, "#save-gesture").click()
    css(page, "#name").send_keys("big\n")
    css(page, '.hold[data-gesture="big"]')
    assert piece.ini.read_bytes() == before + b"\r\n[gesture big]\r\nbase = bloom\r\nmosh.block_size = 40\r\n"


def test_a_wrong_token_and_an_oversized_request(page, tune):
    assert page.execute_script("return fetch('api/set', {method: 'POST', body: 'x'.repeat(9999)}).then(r => r.status)") == 413
    page.get(tune.address[:-5] + "0000/")
    assert page.find_element("tag name", "body").text.startswith("Use the address")
