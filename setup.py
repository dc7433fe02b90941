"""Only the captain's compiled part needs this file. Everything else is in pyproject.toml."""

from setuptools import setup

setup(cffi_modules=["adjudicator/captain/engine/build.py:builder"])
