"""A read of ours never makes another program fail, such as git in a branch switch."""

import os

import pytest

from agentreads.files import disk
from tests.support.trees import write

DATA = b"One\r\n\x1aTwo\r\n"  # Windows' text mode would change the line ends, and stop at Ctrl-Z.


@pytest.mark.parametrize("change", [os.unlink, lambda path: os.rename(path, f"{path}.old")], ids=["delete", "rename"])
def test_a_file_can_go_while_it_is_read(repo, monkeypatch, change):
    path, read = write(repo, {"日本語.md": DATA}) / "日本語.md", os.read

    def read_after_the_change(descriptor, size):
        change(path)
        return read(descriptor, size)

    with monkeypatch.context() as patch:
        patch.setattr(os, "read", read_after_the_change)
        source = disk.read(str(path))

    assert source.data == DATA
    assert disk.read(str(path)) is disk.ReadError.MISSING
