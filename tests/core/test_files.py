import os
import stat
import sys

import pytest

from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX links and pipes")


def test_a_replaced_file_keeps_its_permissions_and_its_links(write, tmp_path):
    (private := write("private.lp", "old.")).chmod(0o600)
    (link := tmp_path / "link.lp").symlink_to(private)
    write_text(link, "new.")
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == ("new.", 0o600)
    assert (link.is_symlink(), len(list(tmp_path.iterdir()))) == (True, 2)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="not a file"):
        write_text(pipe, "new.")
    assert pipe.is_fifo()
