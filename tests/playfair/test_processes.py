"""A Breaker goes to other processes, by a fork or in a pickle."""

import os
import pickle
import subprocess

import pytest

from jobs_support import start_python
from prunekit import PrunekitWarning, playfair

# Each names a function that is called with a lock held, if any is, and the work that calls it.
PAUSES = {
    "breaker": (
        "from prunekit import _core, playfair",
        "_core.playfair, 'Keywords'",
        "playfair.Breaker(['word'])",
    ),
    "cube task": (
        "from prunekit.cube import _task",
        "_task, 'check_order'",
        "_task.SolveCubes()",
    ),
    "sudoku": (
        "from prunekit.sudoku import _canonical",
        "_canonical, '_unpack'",
        "_canonical.canonical('123' + 78 * '.').transformation",
    ),
    "bars": (
        "from prunekit import _bars",
        "_bars._Display, 'hide'",
        "with _bars.bars_hidden(): pass",
    ),
    "table checks": (
        "from prunekit.jobs import _table_checks as t; t.INTERVAL = 0",
        "t._store, 'recheck'",
        "before = t._last_check; t.check_if_due(); assert t._last_check != before",
    ),
}
FORK_IN_A_PAUSE = """
import os, signal, threading
{}
owner, name = {}
def work():
    {}

inside, forked = threading.Event(), threading.Event()
original = getattr(owner, name)
def pause(*args):
    setattr(owner, name, original)
    inside.set()
    forked.wait()
    return original(*args)

setattr(owner, name, pause)
threading.Thread(target=work).start()
assert inside.wait(60)
if (child := os.fork()) == 0:
    signal.alarm(20)
    work()
    print("done", flush=True)
    os._exit(0)
forked.set()
os.waitpid(child, 0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("place", PAUSES)
def test_a_child_is_not_held_up_by_a_thread_that_it_lacks(place):
    script = FORK_IN_A_PAUSE.format(*PAUSES[place])
    process = start_python("-c", script, stdout=subprocess.PIPE, text=True)
    assert process.communicate()[0] == "done\n"


def test_a_pickled_breaker_is_small_and_keeps_its_conventions():
    convention = {"alphabet": "noq", "filler": "Z"}
    breaker = playfair.Breaker(**convention)
    message = playfair.encrypt("the judge will see you at the hall", "monarchy", **convention)
    pickled = pickle.dumps(breaker)
    assert len(pickled) < 1000
    assert pickle.loads(pickled).crack(message) == breaker.crack(message)


def test_a_pickled_breaker_needs_no_file_and_does_not_warn_again(tmp_path):
    (tmp_path / "words").write_text("iamb 1\njamb 9\nr2d2 5\n")
    with pytest.warns(PrunekitWarning, match="left out"):
        pickled = pickle.dumps(playfair.Breaker(tmp_path / "words"))
    (tmp_path / "words").unlink()
    assert pickle.loads(pickled).split("IAMB") == "jamb"
