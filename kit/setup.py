"""Compiles the accelerator where there is a C compiler. Without one, the kit is pure Python."""

from glob import glob

from setuptools import Extension, setup  # type: ignore[import]

native = Extension(
    "botarena._native",
    sources=glob("native/*.c") + glob("engine/*.c"),
    include_dirs=["engine/include"],
    # Turn off fused multiply-add, which rounds differently: results must match the engine exactly.
    extra_compile_args=["-ffp-contract=off", "-fvisibility=hidden"],
    optional=True,
)
setup(ext_modules=[native])
