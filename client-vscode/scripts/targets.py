"""The platforms that get a package with its own Python, by VS Code's names for them."""

from typing import NamedTuple

PYTHON_VERSION = "3.14"  # The first that conda-forge builds for Windows on Arm.


class Target(NamedTuple):
    subdir: str  # conda's name for the platform.
    wheel_tag: str

    @property
    def is_windows(self) -> bool:
        return self.subdir.startswith("win-")


TARGETS = {
    "win32-x64": Target("win-64", "win_amd64"),
    "win32-arm64": Target("win-arm64", "win_arm64"),
    "darwin-x64": Target("osx-64", "macosx_11_0_x86_64"),
    "darwin-arm64": Target("osx-arm64", "macosx_11_0_arm64"),
    "linux-x64": Target("linux-64", "manylinux2014_x86_64"),
    "linux-arm64": Target("linux-aarch64", "manylinux2014_aarch64"),
}
