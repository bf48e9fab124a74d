"""Input past the limits of docs/limits.md.

Run in an empty folder, this makes the files and prints each case as a line: the words that the
refusal must have, a tab, and the shell command. test_limits.c and scripts/bench run them.
"""

import gzip
import json
import struct
import zipfile
import zlib
from pathlib import Path

MEGABYTE = 1 << 20
PROJECT = Path(__file__).resolve().parents[2]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
BOX = '<path id="a0" d="M1 1H8V8H1Z"/>'


def case(words, command):
    print(f"{words}\t{command}")


def write(name, content, pad_to=0):
    """Padding is a hole in the file, which takes no room."""
    if not isinstance(content, (str, bytes)):
        content = json.dumps(content)
    with open(name, "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        if pad_to:
            file.truncate(pad_to)
    return name


def rig(**members):
    return {"schema": "sinew.rig/1", "bones": [{"name": "a", "length": 9}], "parts": [], **members}


def sizes():
    for command, name, start in (
        ("rig-build", "big.json", "{"),
        ("rig-build", "big.svg", SVG),
        ("rig-build", "big.psd", "8BPS"),
        ("rig-build", "big.png", b"\x89PNG\r\n\x1a\n"),
        ("motion-metrics", "big.bvh", "HIERARCHY\n"),
        ("lipsync", "big.srt", "1\n00:00:00,100 --> 00:00:00,900\nOh\n"),
        ("rig-act stock:face", "big.txt", "0 blink\n"),
        ("take-solve big.json", "big2.json", "["),
    ):
        case("MB", f"{command} {write(name, start, pad_to=600 * MEGABYTE)}")


def documents():
    bones = [{"name": f"b{i}"} for i in range(4097)]
    case("4096", f"rig-build {write('bones.json', rig(bones=bones))}")
    parts = [{"name": f"p{i}", "bones": ["a"], "items": []} for i in range(4097)]
    case("4096", f"rig-build {write('parts.json', rig(parts=parts))}")
    controls = {f"c{i}": {} for i in range(4097)}
    case("4096", f"rig-build {write('controls.json', rig(controls=controls))}")
    case("1e+09", f"rig-build {write('far.json', rig(bones=[{'name': 'a', 'x': 1e12}]))}")
    write("deep.json", '{"bones":' + "[" * 100_000 + "]" * 100_000 + "}")
    case("1000 deep", "rig-build deep.json")
    part = {"name": "p", "bones": ["a"], "image": str(PROJECT / "examples/fox/body.png")}
    fine = rig(parts=[{**part, "mesh": {"spacing": 0.001}}])
    case("spacing", f"rig-build {write('fine.json', fine)}")
    crowded = rig(parts=[{**part, "mesh": {"vertices": [0] * 4_000_002}}])
    case("4000000", f"rig-build {write('points.json', crowded)}")
    layers = [{"name": f"l{i}", "rig": "rig.json"} for i in range(1025)]
    scene = {"schema": "sinew.scene/1", "duration": 1, "layers": layers}
    case("1024", f"pose-trace {write('layers.json', scene)}")


def durations():
    motion = {"schema": "sinew.motion/1", "sampleRate": 30, "duration": 1e8, "tracks": []}
    case("frames", f"pose-trace rig.json {write('long.json', motion)}")
    case("frames", "rig-export rig.json long.json -f glb")
    case("frames", "pose-trace rig.json --duration 1e6")
    case("1000", "pose-trace rig.json --fps 5000")
    case("100000", "walk-bake stock:humanoid --steps 100001")
    case("frames", f"rig-act stock:face {write('late.txt', '9999999 blink')}")
    write("busy.txt", "0 blink\n" * 10_001)
    case("10000", "rig-act stock:face busy.txt")
    case("--frames", "path-morph box.svg box.svg --frames 1000000000")
    case("16384", "pose-trace rig.json | render-skin -f png --width 100000")


def long_wave(name, sample_size):
    size = 13 * 3600 * 8000 * sample_size
    form = struct.pack("<HHIIHH", 1, 1, 8000, 8000 * sample_size, sample_size, 8 * sample_size)
    head = struct.pack("<4sI8sI16s4sI", b"RIFF", size + 36, b"WAVEfmt ", 16, form, b"data", size)
    return write(name, head, pad_to=len(head) + size)


def speech():
    case("12 hours", f"lipsync {long_wave('plain.wav', 2)}")
    case("12 hours", f"lipsync {long_wave('for-ffmpeg.wav', 1)}")
    write("late.srt", "1\n13:00:00,000 --> 13:00:01,000\nOh\n")
    case("12 hours", "lipsync late.srt")
    write("wordy.srt", "1\n00:00:00,000 --> 09:00:00,000\n" + "oh " * 500_001)
    case("500000", "lipsync wordy.srt")


def drawings():
    case("256", f"rig-build {write('deep.svg', SVG + '<g>' * 300 + '</g>' * 300 + '</svg>')}")
    case("500000", f"rig-build {write('many.svg', SVG + '<g/>' * 500_001 + '</svg>')}")
    path = '<path d="M0 0' + "h1v1" * 340_000 + '"/>'
    case("vertices", f"rig-build --static {write('long.svg', SVG + path + '</svg>')}")
    uses = "".join(f'<g id="a{i + 1}">' + f'<use href="#a{i}"/>' * 10 + "</g>" for i in range(9))
    case("500000 shapes", f"rig-build --static {write('uses.svg', SVG + BOX + uses + '</svg>')}")
    entity = f'<!DOCTYPE svg [<!ENTITY e "{"x" * 4000}">]>'
    case("8 MB", f"rig-build {write('entities.svg', entity + SVG + '&e;' * 3000 + '</svg>')}")
    write("inflated.svgz", gzip.compress(SVG.encode().ljust(257 * MEGABYTE), compresslevel=1))
    case("256 MB", "rig-build inflated.svgz")


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"")) + chunk(b"IEND", b"")


def openraster(name, layer_count, picture):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("mimetype", "image/openraster")
        layers = '<layer name="a" src="a.png"/>' * layer_count
        archive.writestr("stack.xml", f'<image w="9" h="9"><stack>{layers}</stack></image>')
        archive.writestr("a.png", picture)
    return name


def pictures():
    case("16384", f"rig-build {write('wide.png', png(20_000, 9))}")
    case("pixels", f"rig-build {write('large.png', png(16_000, 16_000))}")
    frame = b"\xff\xc0" + struct.pack(">HBHHB", 11, 8, 30_000, 30_000, 1) + b"\x01\x11\x00"
    scan = b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00"
    write("large.jpg", b"\xff\xd8" + frame + scan)
    case("16384", "rig-build large.jpg")
    header = b"8BPS" + struct.pack(">H6xHIIHH", 1, 4, 30_000, 30_000, 8, 3)
    case("16384", f"rig-build {write('large.psd', header + bytes(16))}")
    case("4096", f"rig-build {openraster('layers.ora', 4097, png(9, 9))}")
    case("megapixels", f"rig-build {openraster('pixels.ora', 20, png(8000, 8000))}")


def bvh(joints, frames):
    joint = "JOINT j{}\n{{\nOFFSET 0 1 0\nCHANNELS 1 Xrotation\n"
    chain = "".join(map(joint.format, range(joints))).replace("JOINT", "ROOT", 1) + "}\n" * joints
    return f"HIERARCHY\n{chain}MOTION\nFrames: {frames}\nFrame Time: 0.01\n0\n"


def captures():
    case("4096", f"motion-metrics {write('joints.bvh', bvh(100_000, 1))}")
    case("2000000", f"motion-metrics {write('frames.bvh', bvh(1, 2_000_001))}")
    case("frames", f"motion-metrics {write('both.bvh', bvh(4000, 100_000))}")
    person = {"pose_keypoints_2d": [1] * 75}
    write("view.json", [{"people": [person]}] * 4)
    case("256", f"take-solve view.json {write('crowd.json', [{'people': [person] * 257}] * 4)}")
    write("take.json", [{"people": [person]}] + [{"people": []}] * 200_000)
    case("200000", "take-solve view.json take.json")
    case("too many", "take-solve" + " view.json" * 33)


write("rig.json", rig())
write("box.svg", SVG + BOX + "</svg>")
for make in (sizes, documents, durations, speech, drawings, pictures, captures):
    make()
