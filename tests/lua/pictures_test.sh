# Each way to draw puts the right colours on the right pixels of a screenshot. See pictures.lua.
. "$(dirname "$0")/common.sh"

expect 0 amc-lua "$here/pictures.lua" --headless --frames 3 --screenshot picture.png
has out debug_draw
python3 - <<'PYTHON'
import struct, sys, zlib

png, at, packed = open("picture.png", "rb").read(), 8, b""
width, height, _, kind = struct.unpack(">IIBB", png[16:26])
while at < len(png):
    size, name = struct.unpack(">I4s", png[at:at + 8])
    packed += png[at + 8:at + 8 + size] if name == b"IDAT" else b""
    at += size + 12

step = {2: 3, 6: 4}[kind]
data, stride = zlib.decompress(packed), width * step + 1
rows = [[0] * (stride - 1 + step)]
for y in range(height):
    row, above = [0] * step, rows[-1]
    for i, byte in enumerate(data[y * stride + 1:(y + 1) * stride]):
        left, up, corner = row[i], above[i + step], above[i]
        paeth = min(left, up, corner, key=lambda near: abs(left + up - corner - near))
        row.append((byte + [0, left, up, (left + up) // 2, paeth][data[y * stride]]) % 256)
    rows.append(row)

wrong = []
for line in open("out"):
    x, y, color, name = line.split(maxsplit=3)
    pixel = bytes(rows[int(y) + 1][(int(x) + 1) * step:][:3])
    is_near = all(abs(a - b) <= 2 for a, b in zip(pixel, bytes.fromhex(color[-6:])))
    if is_near == color.startswith("!"):
        wrong.append(f"{name.strip()}: ({x}, {y}) is #{pixel.hex()}, and should be {color}")
sys.exit("\n".join(wrong) or None)
PYTHON
