"""Records a program's GL calls, and compiles its shaders with Mesa's v3d and vc4 drivers."""
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from boards import FORMATS

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pi-gpu-cost"
ROOT = CACHE / "trixie-arm64"
PACKAGES = "mesa-drm-shim,libegl-mesa0,libegl-dev,libgles-dev,libc6-dev,tcc"


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def qemu(*args):
    return ["qemu-aarch64-static", "-L", str(ROOT), *map(str, args)]


def build(source, command):
    """Compile one of the C files beside this script into the cache, once per version."""
    product = CACHE / f"{Path(source).stem}-{digest((HERE / source).read_text())}"
    if not product.exists():
        subprocess.run([*command, "-o", f"{product}.new", HERE / source, "-lEGL", "-lGLESv2", "-ldl"], check=True)
        os.rename(f"{product}.new", product)
    return product


def mirror():
    """The Debian mirror that this host's apt uses; with none, mmdebstrap picks its own."""
    return subprocess.run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"],
                          capture_output=True, text=True).stdout.split()[:1]


def install():
    for tool in ("cc", "apt-get", "mmdebstrap", "qemu-aarch64-static"):
        if not shutil.which(tool):
            sys.exit(f"pi-gpu-cost: no {tool}; install gcc mmdebstrap qemu-user-static libegl-dev libgles-dev")
    (CACHE / "compiled").mkdir(parents=True, exist_ok=True)
    with open(CACHE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (ROOT / "complete").exists():
            print(f"pi-gpu-cost: unpacking Debian's arm64 Mesa into {ROOT}", file=sys.stderr)
            start = time.monotonic()
            shutil.rmtree(ROOT, ignore_errors=True)
            subprocess.run(["mmdebstrap", "--quiet", "--mode=chrootless", "--variant=extract",
                            "--architectures=arm64", f"--include={PACKAGES}", "trixie", ROOT, *mirror()],
                           check=True, stdout=sys.stderr)
            if not (ROOT / "lib").exists():
                (ROOT / "lib").symlink_to("usr/lib")
            (ROOT / "complete").touch()
            print(f"pi-gpu-cost: set up in {time.monotonic() - start:.0f} s", file=sys.stderr)
        return (build("record.c", ["cc", "-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", "-Wl,-Bsymbolic"]),
                build("compile.c", qemu(ROOT / "usr/bin/tcc", "-D_GNU_SOURCE", "-DEGL_NO_X11", "-rdynamic")))


def record(recorder, command):
    with tempfile.NamedTemporaryFile("r") as log:
        env = dict(os.environ, PI_GPU_COST_LOG=log.name, LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe",
                   LD_PRELOAD=f"{os.environ.get('LD_PRELOAD', '')} {recorder}".strip())
        env.pop("MESA_GLES_VERSION_OVERRIDE", None)
        status = subprocess.run(command, env=env, stdout=sys.stderr).returncode
        if status:
            sys.exit(f"pi-gpu-cost: the command ended with status {status}")
        return [json.loads(line) for line in log]


def count_code(listing, trips):
    """Count a QPU listing; whatever a backward branch spans is a loop body and counts `trips` times."""
    ends = {}
    for i, line in enumerate(listing):
        if branch := re.search(r" (?:bu?|branch)(?:\.\w+)* +(-\d+)", line):
            ends[i + 4 + int(branch[1]) // 8] = i + 4  # three delay slots follow a branch
    depth = [sum(start <= i < end for start, end in ends.items()) for i in range(len(listing))]
    fetch = [bool(re.search(r"\b(tmu(s|sf|slod|scm|a|au)|load_tmu[01])\b", line)) for line in listing]
    return dict(instructions=sum(trips ** d for d in depth), fetches=sum(trips ** d * f for d, f in zip(depth, fetch)),
                loops=len(ends), loop_instructions=sum(d > 0 for d in depth),
                branches=sum(bool(re.search(r" (bu?|branch)[. ]", line)) for line in listing))


def compile_log(compiler, board, variant):
    vertex, fragment, blend, target, samplers = variant
    cached = CACHE / "compiled" / digest(compiler.name, (ROOT / "complete").stat().st_mtime, board["gpu"], variant)
    if cached.exists():
        return cached.read_text()

    def spec(name):
        return ",".join(map(str, FORMATS[name][1:]))

    env = dict(PATH=os.environ["PATH"], V3D_DEBUG="qpu", VC4_DEBUG="qpu,shaderdb", MESA_SHADER_CACHE_DISABLE="true",
               MESA_LOADER_DRIVER_OVERRIDE=board["driver"],
               __EGL_VENDOR_LIBRARY_DIRS=str(ROOT / "usr/share/glvnd/egl_vendor.d"))
    if board["gpu"] == "V3D 7.1":
        env["V3D_71"] = "1"
    with tempfile.TemporaryDirectory(dir=CACHE) as work:
        Path(work, "vertex").write_bytes(vertex)
        Path(work, "fragment").write_bytes(fragment)
        command = qemu("-E", f"LD_PRELOAD=lib{board['driver']}_noop_drm_shim.so", compiler, "vertex", "fragment",
                       blend, spec(target), *(word for name, form in samplers for word in (name, spec(form))))
        result = subprocess.run(command, cwd=work, env=env, capture_output=True, text=True, errors="replace")
        if f"RENDERER {board['gpu']}" not in result.stderr:
            sys.exit(f"pi-gpu-cost: the {board['gpu']} driver did not start:\n{result.stderr}")
        if result.returncode == 0:
            Path(work, "log").write_text(result.stderr)
            Path(work, "log").rename(cached)
    return result.stderr


def shader_stats(log, trips):
    """A driver may compile several variants of a stage; the last is the one it drew with."""
    if refused := re.search(r"^REFUSED (.*)", log, re.M):
        return dict(compiles=False, error=refused[1])
    failed = re.search(r"^Failed to (compile|register allocate).*", log[log.rfind("MESSAGE MESA_SHADER_FRAGMENT"):]
                       if "MESSAGE MESA_SHADER_FRAGMENT" in log else log, re.M)
    if failed or "\nDRAWN" not in log:
        return dict(compiles=False, error=failed[0].rstrip(":") if failed else "the driver gave up: " + log.splitlines()[-1])
    code = {stage: count_code(text.splitlines(), trips)
            for stage, text in re.findall(r"^MESA_SHADER_(\w+) prog \S+ QPU:\n((?:0x.*\n)+)", log, re.M)}
    summary = re.findall(r"^MESSAGE MESA_SHADER_FRAGMENT shader: (.*)", log, re.M)[-1]
    spills = re.search(r"(\d+):\d+ spills", summary)
    fragment = code.pop("FRAGMENT")
    return dict(compiles=True, **fragment, threads=int(re.search(r"(\d+) threads", summary)[1]),
                spills=int(spills[1]) if spills else 0,
                **{f"vertex_{key}": sum(stage[key] for stage in code.values())
                   for key in ("instructions", "fetches", "loops")})
