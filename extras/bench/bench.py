"""Prints modelled cycles, code and stack as Markdown tables, and draws the suites' plot."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import device
import plot
from cyclemeter import MeterError, Result
from images import CORES, Image, Inputs

NAMES = {"m0plus": "Cortex-M0+", "m3": "Cortex-M3", "m4": "Cortex-M4"}
SIZES = (16, 64, 128, 1024, 4096)
SUITES = {"ChaCha20-Poly1305": "aead_seal", "Ascon-AEAD128": "ascon_seal"}
SUITE_SIZES = (1, 8, 16, 32, 64, 128, 256, 512, 1024)
PLOT_SIZES = (*range(1, 128), *range(128, 1025, 8))

# The images that a row may come from. The fastest counts.
TUNED, PORTABLE, BEARSSL = ("",), ("-portable",), ("-bearssl-Os", "-bearssl-O2")

# What is measured at each of SIZES: a label, the images, and the function.
STREAMS = (
    ("ChaCha20-Poly1305, encrypt", TUNED, "aead_seal"),
    ("ChaCha20-Poly1305, decrypt", TUNED, "aead_open"),
    ("ChaCha20 alone", TUNED, "chacha20"),
    ("Poly1305 alone", TUNED, "poly1305"),
    ("Ascon-AEAD128, encrypt", TUNED, "ascon_seal"),
    ("Ascon-AEAD128, decrypt", TUNED, "ascon_open"),
    ("SHA-256", TUNED, "sha256_hash"),
    ("Ascon-Hash256", TUNED, "ascon_hash"),
    ("Portable ChaCha20-Poly1305", PORTABLE, "aead_seal"),
    ("Portable Ascon-AEAD128", PORTABLE, "ascon_seal"),
    ("BearSSL ChaCha20-Poly1305", BEARSSL, "aead_seal"),
    ("BearSSL AES-128-GCM", BEARSSL, "gcm_seal"),
    ("BearSSL AES-128-CCM", BEARSSL, "ccm_seal"),
    ("BearSSL AES-128-GCM, tables", BEARSSL, "gcm_seal_tables"),
    ("BearSSL AES-128-CCM, tables", BEARSSL, "ccm_seal_tables"),
)

# What is measured once, with 32 bytes of input.
OPERATIONS = (
    ("X25519", TUNED, "x25519"),
    ("Portable X25519", PORTABLE, "x25519"),
    ("BearSSL X25519", BEARSSL, "x25519"),
    ("HKDF-SHA256, two keys", TUNED, "sha256_hkdf"),
    ("HKDF with Ascon-Hash256, two keys", TUNED, "ascon_hkdf"),
)

Row = Sequence[object]
open_image = cache(Image)


@cache
def measure(image: Image, function: str, size: int) -> Result:
    return image.run(function, Inputs.random(size))


def fastest(folder: Path, core: str, kinds: Sequence[str], function: str, size: int) -> Image:
    images = [open_image(folder, core + kind) for kind in kinds]
    return min(images, key=lambda image: measure(image, function, size).cycles)


def streams(core: str) -> Callable[[Path], Iterator[Row]]:
    def rows(folder: Path) -> Iterator[Row]:
        yield (NAMES[core], *(f"{size} B" for size in SIZES), "A byte", "Code", "Stack")
        for label, kinds, function in STREAMS:
            image = fastest(folder, core, kinds, function, SIZES[-1])
            results = [measure(image, function, size) for size in SIZES]
            yield (
                label,
                *(result.cycles for result in results),
                f"{results[-1].cycles / SIZES[-1]:.1f}",
                image.code_size(function),
                max(result.stack_bytes for result in results),
            )

    return rows


def operations(folder: Path) -> Iterator[Row]:
    yield ("Operation", "Core", "Cycles", "Code", "Stack")
    for label, kinds, function in OPERATIONS:
        for core in CORES:
            image = fastest(folder, core, kinds, function, 32)
            result = measure(image, function, 32)
            yield (label, NAMES[core], result.cycles, image.code_size(function), result.stack_bytes)


def suites(folder: Path) -> Iterator[Row]:
    yield ("Suite", "Core", *(f"{size} B" for size in SUITE_SIZES), "Code")
    hashes = ("sha256_hkdf", "ascon_hkdf")
    for core in CORES:
        image = open_image(folder, core)
        for (suite, seal), hkdf in zip(SUITES.items(), hashes, strict=True):
            cycles = (measure(image, seal, size).cycles for size in SUITE_SIZES)
            code = image.code_size(seal, seal.replace("_seal", "_open"), hkdf)
            yield (suite, NAMES[core], *cycles, code)


TABLES: dict[str, Callable[[Path], Iterator[Row]]] = {
    **{core: streams(core) for core in CORES},
    "operations": operations,
    "suites": suites,
    "device-sizes": device.sizes,
    "feature-sizes": device.feature_sizes,
    "thinning": device.thinning,
    "device-cycles": lambda folder: device.cycles(folder, NAMES),
}


def markdown(rows: Iterator[Row]) -> str:
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [cell[0].isdigit() for cell in cells[1]]
    cells.insert(1, ["-" * (w - 1) + ("-", ":")[n] for w, n in zip(widths, numeric, strict=True)])
    columns = [f"{{:{'<>'[n]}{w}}}" for w, n in zip(widths, numeric, strict=True)]
    return "".join(f"| {' | '.join(columns)} |\n".format(*row) for row in cells)


def check_fixed_entry_points(image: Image) -> None:
    """Other meters call these, so they must be right although no table shows them."""
    for seal in SUITES.values():
        for size in (64, 4096):
            measure(image, f"{seal}_{size}", size)


def draw_suites(folder: Path) -> str:
    def curve(core: str, seal: str) -> plot.Curve:
        return {size: measure(open_image(folder, core), seal, size).cycles for size in PLOT_SIZES}

    return plot.draw(
        {
            NAMES[core]: {suite: curve(core, seal) for suite, seal in SUITES.items()}
            for core in CORES
        }
    )


def update_page(page: Path, tables: dict[str, str]) -> None:
    text = page.read_text()
    for name, table in tables.items():
        marker = f"<!-- bench: {name} -->\n\n"
        text, count = re.subn(re.escape(marker) + r"(\|.*\n)+", marker + table, text)
        if count != 1:
            raise SystemExit(f"{page} needs one table after {marker.strip()}")
    page.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the images are")
    parser.add_argument("--page", type=Path, help="replace the tables and the plot of this page")
    parser.add_argument("--only", nargs="+", choices=TABLES, help="print just these tables")
    args = parser.parse_args()
    if args.only:
        print("\n".join(markdown(TABLES[name](args.folder)) for name in args.only), end="")
        return
    print("Cycles are modelled, at zero wait states. Code and stack are in bytes.\n")
    tables = {}
    try:
        for core in CORES:
            check_fixed_entry_points(open_image(args.folder, core))
        for name, rows in TABLES.items():
            tables[name] = markdown(rows(args.folder))
            print(tables[name], flush=True)
        drawing = args.page.with_suffix(".svg") if args.page else args.folder / "suites.svg"
        drawing.write_text(draw_suites(args.folder))
    except MeterError as error:
        raise SystemExit(str(error)) from error
    print(f"The suites' plot is in {drawing}")
    if args.page:
        update_page(args.page, tables)


if __name__ == "__main__":
    main()
