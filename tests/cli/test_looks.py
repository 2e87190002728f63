import numpy as np
import pytest

from support.clips import Clip, psnr, render, sharpness, texture, walker
from support.program import ROOT, moshbox

GREY = np.full((1, 360, 640), 126.0)
WALL = texture(640, 360)[None]


@pytest.fixture
def look(tmp_path):
    def run(name, luma, **parameters):
        clip = luma if isinstance(luma, (Clip, str)) else Clip.of_luma(luma)
        key = str(name).rsplit("/", 1)[-1].removesuffix(".frag")
        settings = {f"look__{key}__{parameter}": value for parameter, value in parameters.items()}
        return render(tmp_path, clip, "--play", "none", "--seconds", 1, picture__look=name, **settings)

    return run


def test_two_face(look):
    out = look("two-face", WALL, split=25).y[0].astype(int)
    assert np.abs(out[:, :160] - (251 - WALL[0, :, :160])).max() < 2 and np.abs(out - WALL[0])[:, 160:].max() < 2


def test_the_split_can_move(look):
    out = look("two-face", np.full((16, 90, 160), 16), sway=25, sway_s=2).y
    assert (out[[0, 15], 0] > 128).sum(axis=1).tolist() == [80, 120]


def test_relief(look):
    luma = np.rint(WALL[0])
    expected = np.clip(125.5 + 2 * (luma[1:, 1:] - luma[:-1, :-1]), 16, 235)
    assert np.abs(look("relief", WALL).y[0, 1:, 1:] - expected).max() < 2


@pytest.mark.parametrize("scale", [1, 2])
def test_mosaic_scales_with_the_picture(look, scale):
    wall, side = texture(640 * scale, 360 * scale), 12 * scale
    squares = look("mosaic", wall[None]).y[0, :, : 53 * side].reshape(30, side, 53, side)
    assert np.ptp(squares, axis=(1, 3)).max() == 0
    assert psnr(squares[:, 0, :, 0], wall[:, : 53 * side].reshape(30, side, 53, side).mean(axis=(1, 3))) > 38


@pytest.mark.parametrize("radius", [0, 2, 5, 8, 30, 100])
def test_blur_is_gaussian_at_any_radius(look, radius):
    sigma = radius / 2
    across = np.arange(-320, 320) + 0.5
    edge = np.where(across > 0, 235, 16) + np.zeros((1, 360, 1))
    kernel = np.exp(-0.5 * (np.arange(-300, 301) / max(sigma, 0.01)) ** 2)
    expected = np.convolve(np.pad(edge[0, 0], 300, mode="edge"), kernel / kernel.sum(), "valid")
    assert np.abs(look("blur", edge, radius=radius).y[0, 180] - expected).max() < 6
    assert np.abs(look("blur", edge.transpose(0, 2, 1), radius=radius).y[0, :, 180] - expected).max() < 6


def test_old_photo(look):
    blue = np.full((1, 360, 640, 3), (60, 90, 200))
    blue[:, 150:210, 290:350] = 255
    out = look("old-photo", Clip.of_rgb(blue)).rgb()[0]
    red, _, drained = out[40:100, 40:600].mean(axis=(0, 1))
    assert red > drained - 5 and out[:8].min() > 170 and out[30:120, 30:600, 1].std() > 2
    halo = look("old-photo", Clip.of_rgb(blue), stains=0).y[0, 180].astype(int)
    assert halo[288] > halo[240] + 15


def test_chrome_mirrors_the_room_in_a_shape_that_turns(look):
    room = np.zeros((2, 360, 640, 3))
    room[:, :, :320, 0] = room[:, :, 320:, 1] = 200
    clip = Clip.of_rgb(room, fps=2)
    out = look("chrome", clip, backdrop=0, turn_s=2).rgb()
    assert out[0, 220, 250, 0] > 120 > out[0, 220, 250, 1] and out[0, 220, 390, 1] > 120 > out[0, 220, 390, 0]
    side_on, end_on = (np.ptp(np.flatnonzero(frame.max(axis=(0, 2)) > 40)) for frame in out)
    assert side_on > 1.4 * end_on and out[0, :20].max() < 3


def test_lanterns(look):
    cells = look("lanterns", GREY).y[0].reshape(8, 45, 16, 40).transpose(0, 2, 1, 3).astype(int)
    one = cells[0, 0]
    assert np.abs(cells - one).max() <= 2 and one[0, 0] == 16
    assert one[8:20, 8:18].mean() > one[26:38, 22:32].mean() + 30 and one.max() > 200
    assert sharpness(one[:, 20]) > 1.3 * sharpness(look("lanterns", GREY, ribs=0).y[0, :45, 20])


def test_glyphs(look):
    ramp = np.linspace(16, 200, 640).reshape(1, 1, -1) + np.zeros((12, 360, 1))
    steady = look("glyphs", ramp, flicker=0, scanlines=0)
    dots = steady.y[0] > 40
    assert (dots.reshape(45, 8, 640) == dots[:8]).all() and not dots[:, 7::8].any()
    assert dots[:, :160].mean() < dots[:, 160:320].mean() < dots[:, 480:].mean()
    red, green, blue = steady.rgb()[0].mean(axis=(0, 1))
    assert red > green > blue and (steady.y[0] == steady.y[-1]).all()
    light = look("glyphs", ramp, scanlines=0).y[:, :, 400:408].reshape(12, 45, -1).mean(axis=-1)
    assert np.corrcoef(light.T).min() < 0, "characters flicker out of step"
    lines = look("glyphs", ramp, flicker=0).y
    assert (lines[0] != lines[-1]).any()


def test_focus_is_on_what_moves_and_leaves_no_dark_fringe(look):
    scene = walker(6)
    out = look("focus", scene).y[-1]
    assert psnr(out[60:120, 58:102], scene[-1, 60:120, 58:102]) > 45
    assert sharpness(out[:, 200:]) < 0.5 * sharpness(scene[-1, :, 200:])
    wall = scene == walker(1, start=320 - 60)
    wall[:, :, 250:] = True
    assert look("focus", np.where(wall, 200, scene)).y[-1, :48].min() >= 197


def test_focus_follows_the_demos_depth(tmp_path):
    def sharp(**settings):
        return render(tmp_path, "demo", "--play", "none", "--seconds", 0.01, picture__size="640x360", **settings).y[0]

    plain, middle, far = sharp(), sharp(picture__look="focus"), sharp(picture__look="focus", look__focus__depth=1)
    centre = np.s_[140:200, 290:350]
    assert psnr(middle[centre], plain[centre]) > psnr(far[centre], plain[centre]) + 4


def test_motion_is_measured_on_the_plain_camera(tmp_path):
    fields = []
    for name in ("none", "glyphs"):
        render(tmp_path, Clip.of_luma(walker(2)), "--flow", tmp_path / name, picture__look=name)
        fields.append((tmp_path / name / "000001.flo").read_bytes())
    assert fields[0] == fields[1]


def test_the_overview_has_the_camera_and_three_named_looks(tmp_path):
    out = render(tmp_path, Clip.of_luma(WALL), "--play", "none", picture__view="looks").y[0]
    assert psnr(out[:160, :320], WALL[0].reshape(180, 2, 320, 2).mean(axis=(1, 3))[:160]) > 40
    assert sharpness(out[:160, 320:]) < 0.5 * sharpness(out[:160, :320])
    assert all(set(np.unique(out[y : y + 12, x : x + 40])) == {16, 235} for x in (0, 320) for y in (168, 348))


def shader(folder, body, head=""):
    (folder / "mine.frag").write_text(f"{head}\nvoid mainImage(out vec4 c, in vec2 p)\n{{\n    vec2 uv = p / iResolution.xy; {body}\n}}\n")
    return folder / "mine.frag"


def test_the_camera_is_channel_0_with_y_up(look, tmp_path):
    out = look(shader(tmp_path, "c = uv.y > 0.5 ? texture2D(iChannel0, uv) : vec4(0.0);"), WALL).y[0]
    assert psnr(out[:180], WALL[0, :180]) > 48 and (out[180:] == 16).all()


@pytest.mark.parametrize("body", ["iTime * 3.0", "float(iFrame) / 10.0", "iFrame == 0 ? 0.0 : texture2D(iChannel1, uv).r + 0.1"])
def test_time_frames_and_feedback(look, tmp_path, body):
    out = look(shader(tmp_path, f"c = vec4({body});"), np.full((6, 36, 64), 99)).y
    assert (out[:, 0, 0] - 16) / 219 == pytest.approx(np.arange(6) / 10, abs=0.012)


def test_the_motion_field_is_channel_2(look, tmp_path):
    out = look(shader(tmp_path, "c = vec4(texture2D(iChannel2, uv).r);"), walker(3)[:, :150]).rgb()[-1, ..., 0]
    assert out[110, 75] == pytest.approx(128 + 2 * 2 * 720 / 150, abs=2) and out[20, 75] == pytest.approx(128, abs=1)


def test_strength_and_parameters(tmp_path):
    path = shader(tmp_path, "c = vec4(Tint * amount * iStrength, 1.0);", "uniform float amount; // 1 (0 to 2): x\nuniform vec3 Tint; // #ff0000")
    out = render(tmp_path, Clip.of_luma(GREY.repeat(2, 0)), "--play", "mosh@0.03", picture__look=path, look__mine__amount=0.5, look__mine__tint="#00ff00")
    assert out.rgb()[:, 0, 0].ravel() == pytest.approx([0, 0, 0, 0, 128, 0], abs=2)


@pytest.mark.parametrize("head", ["", "\ufeff// Saved on Windows\r", "#version 100"])
def test_a_broken_shader_is_reported_with_its_own_line(tmp_path, head):
    said = moshbox("check", ROOT / "tests/support/empty.ini", status=1, picture__look=shader(tmp_path, "c = nonsense;", head)).stderr
    assert "mine.frag:4: " in said and "nonsense" in said


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.frag")), ids=lambda path: path.stem)
def test_the_examples_draw(look, example):
    scene = walker(4)
    assert 10 < psnr(look(example, scene).y[-1], scene[-1]) < 40
