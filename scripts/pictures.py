"""Shrinks the demo's maps into the README's pictures. Run the demo first."""

from __future__ import annotations

from PIL import Image

from .checkout import ROOT

_SIZE, _COLOURS = (900, 540), 128

if __name__ == "__main__":
    for path in sorted((ROOT / "build" / "demo").glob("*.png")):
        picture = Image.open(path).convert("RGB")
        picture.thumbnail(_SIZE, Image.Resampling.LANCZOS)
        small = picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
        small.save(ROOT / "docs" / "pictures" / path.name, optimize=True)
