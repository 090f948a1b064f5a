"""Compiles the accelerator where there is a C compiler. Without one, the kit is pure Python."""

from glob import glob

from setuptools import Extension, setup  # type: ignore[import]

native = Extension(
    "botarena._native",
    sources=glob("native/*.c") + glob("engine/*.c"),
    include_dirs=["engine/include"],
    # A fused multiply-add rounds differently, and a step must equal the engine's to the bit.
    extra_compile_args=["-ffp-contract=off", "-fvisibility=hidden"],
    optional=True,
)
setup(ext_modules=[native])
