"""Turns recorded GL calls into passes, and passes into modelled time."""
import re
from collections import Counter

from boards import BOARDS, FETCHES_PER_CLOCK, FORMATS, PASS_MS
from toolchain import digest

warnings: dict[str, bool] = {}  # text: whether it means that work is missing from the figures


def warn(text, undercounts=False):
    warnings[text] = undercounts


class Image:
    def __init__(self, fields):
        self.id, self.width, self.height, internal, *bits = fields
        self.format = ({0x1909: "L8", 0x190A: "L8A8"}.get(internal)
                       or "".join(f"{c}{b}" for c, b in zip("RGBA", bits) if b))
        if self.format not in FORMATS:
            stand_in = {16: "R16G16B16A16", 32: "R32G32B32A32"}.get(max(bits), "R8G8B8A8")
            if self.width:
                warn(f"format {self.format or hex(internal)} is counted as {stand_in}")
            self.format = stand_in
        self.depth = FORMATS[self.format][0]
        self.bytes = self.width * self.height * self.depth

    def __str__(self):
        return f"{self.width}x{self.height} {self.format}"


def frame_ends(events, frames):
    """Find the events that close a frame: swaps, else glFinish, else readbacks of the largest size."""
    largest = max((e["pixels"] for e in events if e["event"] == "readback"), default=0)
    candidates = []
    for kind in ("swap", "finish", "readback"):
        ends, drawn = set(), False
        for i, e in enumerate(events):
            drawn |= e["event"] == "draw"
            if drawn and e["event"] == kind and e.get("pixels", largest) == largest:
                ends.add(i)
                drawn = False
        candidates.append(ends)
    if not frames:
        return candidates[0] or max(candidates, key=len)
    if any(candidates) and frames not in map(len, candidates):
        found = len(candidates[0] or max(candidates, key=len))
        warn(f"--frames is {frames}, but the command seems to have drawn {found}", frames > found > 1)
    return next((ends for ends in candidates if len(ends) == frames), set())


def replay(events, ends):
    """Group the draws into render passes, as a tiling GPU would run them."""
    sources, passes, transfers, blank, read_back = {}, [], [], set(), set()
    current, frame = None, 0

    def enter(key, target):
        nonlocal current
        if not current or current["key"] != key:
            current = dict(key=key, target=target, frame=frame, draws=[], stored=0, loads=key not in blank)
            blank.discard(key)
            passes.append(current)
        return current

    for i, e in enumerate(events):
        kind = e["event"]
        target = Image(e["target"]) if "target" in e else None
        key = target and (e["pid"], target.id)
        if kind == "link":
            sources[e["pid"], e["program"]] = tuple(bytes.fromhex(e.get(s, "")) for s in ("vertex", "fragment"))
        elif kind == "draw":
            textures = {k[8:]: Image(v) for k, v in sorted(e.items()) if k.startswith("sampler:")}
            variant = (*sources[e["pid"], e["program"]], e["blend"], target.format,
                       tuple((name, t.format) for name, t in textures.items()))
            render = enter(key, target)
            render["draws"].append((variant, e["pixels"], e["vertices"], {t.id: t for t in textures.values()}))
            render["stored"] = max(render["stored"], e["area"] * target.depth)
            if "odd_sampler" in e:
                warn("an external or cube sampler was used: its bytes and any YUV conversion are NOT counted", True)
        elif kind == "clear":
            render = enter(key, target)
            if not render["draws"] and e["pixels"] == target.width * target.height:
                render["loads"] = False
            render["stored"] = max(render["stored"], e["pixels"] * target.depth)
        elif kind == "unmetered":
            warn(f"{e['call']} is not core GLES2 and its work is NOT counted", True)
        elif kind == "upload":
            transfers.append((kind, frame, e["pixels"] * target.depth))
        else:  # everything else makes the driver submit the pass
            current = None
            if kind == "discard":
                blank.add(key)
            elif kind in ("copy", "readback"):
                transfers.append((kind, frame, e["pixels"] * target.depth))
                if kind == "readback":
                    read_back.add(key)
        frame += i in ends
    return set(sources.values()), passes, transfers, read_back


def check_outputs(passes, read_back):
    """Offline rendering may lack the pass that feeds the display, or add passes that a Pi never runs."""
    sampled = {(p["key"][0], name) for p in passes for draw in p["draws"] for name in draw[3]}
    drawn = [p for p in passes if p["draws"]]
    outputs = {(str(p["target"]), label(p["draws"][0][0])) for p in drawn if p["key"] not in sampled}
    largest = max(p["target"].width * p["target"].height for p in drawn)
    if not any(p["key"] not in sampled and p["target"].width * p["target"].height == largest for p in drawn):
        warn("no presentation pass: every full-size target is sampled again. Unless those very buffers are "
             "scanned out, a Pi needs one more full-size pass")
    if len({size for size, _ in outputs}) > 1:
        warn("several targets are never sampled, and all are counted; turn off any that exist only offline: "
             + "; ".join(f"{name} into {size}" for size, name in sorted(outputs)))
    for p in drawn:
        if p["key"] in read_back and p["target"].width * p["target"].height < largest:
            warn(f"{p['target']} is read back; that is NOT counted, and on a Pi it would stall the GPU")


def label(variant):
    """A program is known by a hash and by the first comment of its fragment shader."""
    comment = re.search(rb"(?://|/\*)[\s*/]*([^\n*]*)", variant[1])
    return f"{digest(variant)[:6]} {comment[1].decode(errors='replace').strip()[:48] if comment else ''}".strip()


def pass_cost(board, stats, render):
    work, read = Counter(bytes_moved=render["stored"] * (1 + render["loads"])), Counter()
    for variant, pixels, vertices, textures in render["draws"]:
        s = stats[variant]
        if not s["compiles"]:
            return None
        for t in (render["target"], *textures.values()):
            if max(t.width, t.height) > board["max_size"]:
                warn(f"{board['name']} CANNOT RUN this: {t} exceeds its limit of {board['max_size']}")
                return None
        fetches = s["fetches"] * pixels + s["vertex_fetches"] * vertices
        work.update(instruction_pixels=s["instructions"] * pixels + s["vertex_instructions"] * vertices,
                    texture_fetches=fetches)
        for name, t in textures.items():  # a fetch touches at most 4 texels, a pass each texel once
            read[name] = min(t.bytes, read[name] + 4 * fetches * t.depth)
    work["bytes_moved"] += sum(read.values())
    limits = dict(alu_ms=work["instruction_pixels"] / (board["qpus"] * 4 * board["mhz"] * 1e3),
                  texture_ms=work["texture_fetches"] / (FETCHES_PER_CLOCK * board["mhz"] * 1e3),
                  memory_ms=work["bytes_moved"] / (board["gb_s"] * 1e6))
    # Tiles that nothing is drawn into are still stored, and no shading hides that time.
    bare = max(0, render["stored"] - render["target"].depth * sum(draw[1] for draw in render["draws"]))
    bare_ms = bare * (1 + render["loads"]) / (board["gb_s"] * 1e6)
    busy_ms = max(limits["alu_ms"], limits["texture_ms"]) + bare_ms
    return dict(work, **limits, ms=max(busy_ms, limits["memory_ms"]) + PASS_MS)


def per_frame(costs, frames):
    if None in costs:
        return dict(compiles=False, ms=None)
    keys = ("instruction_pixels", "texture_fetches", "bytes_moved", "alu_ms", "texture_ms", "memory_ms", "ms")
    return dict(compiles=True, **{k: round(sum(c.get(k, 0) for c in costs) / frames, 3 if "ms" in k else None)
                                  for k in keys})


def board_total(board, passes, costs, transfers, frames, delimited):
    """Passes feed one another, so their times add. A transfer is read once and written once."""
    moves = [(frame, 2 * size) for kind, frame, size in transfers if kind != "readback"]
    costs = costs + [dict(bytes_moved=size, **dict.fromkeys(("memory_ms", "ms"), size / (board["gb_s"] * 1e6)))
                     for _, size in moves]
    total = per_frame(costs, frames)
    total.update(frame_ms=total.pop("ms"), worst_frame_ms=None, transfer_ms=per_frame(costs[len(passes):], frames)["ms"])
    if total["compiles"] and delimited:
        each = Counter()
        for frame, cost in zip([p["frame"] for p in passes] + [frame for frame, _ in moves], costs):
            each[frame] += cost["ms"]
        total["worst_frame_ms"] = round(max(each[f] for f in range(frames > 1, frames)), 3)  # frame 0 also sets up
    return total


def check_programs(stats, drawn, trips):
    for key, board in BOARDS.items():
        for variant, s in stats[key].items():
            name = f"'{label(variant)}'"
            if not s["compiles"]:
                warn(f"{name}{'' if variant in drawn else ' (linked, never drawn)'} DOES NOT COMPILE for the "
                     f"{board['name']} ({board['driver']}): {s['error']}")
            elif variant in drawn:
                if s["loops"] or s["vertex_loops"]:
                    warn(f"{name} has a loop that was not unrolled: its body is counted {trips or 1} time(s), "
                         "however often it really runs; see --loop-trips", not trips)
                if s["spills"] or (s["threads"] == 1 and s["fetches"]):
                    warn(f"{name} spills or has one thread on the {board['name']}, so it waits for memory; "
                         "expect it to be slower than shown")
