import re
import signal
import socket

import pytest

from bpe_common.processes import is_alive
from tests.harness.accounts import Api
from tests.harness.site import Site
from tests.harness.waiting import is_listening, wait_for


@pytest.fixture
def laptop(tmp_path):
    with Site(tmp_path) as site:
        yield site


def test_a_busy_port_gets_one_clear_line(laptop):
    with socket.create_server(("127.0.0.1", laptop.port)):
        done = laptop.run("serve", "--port", laptop.port, check=False)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert f"Port {laptop.port} is already in use" in done.stderr


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("BPE_SITE_URL", "bpe.example.org", "in the form https://"),
        ("BPE_DATA_DIR", __file__, "Set BPE_DATA_DIR to a folder"),
        ("DATABASE_URL", "mysql://127.0.0.1/bpe", "postgresql://"),
        ("DATABASE_URL", "postgresql://127.0.0.1:{unused}/bpe", "Cannot use the database bpe"),
    ],
)
def test_a_wrong_setting_gets_one_clear_line(laptop, variable, value, cause):
    laptop.env[variable] = value.format(unused=laptop.port)
    done = laptop.run("serve", "--port", 0, check=False)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr


def stop(site, how):
    """Send `serve` a signal, and return the processes that it had started."""
    wait_for(lambda: len(site.server.children()) >= 2, "the workers")
    started = site.server.children(recursive=True)
    site.server.send_signal(how)
    site.server.wait()
    return started


@pytest.mark.full
def test_the_first_start_and_the_next(laptop):
    """One story, since each start takes seconds."""
    api = Api(laptop.url)

    laptop.serve()
    assert f"running at {laptop.url}/" in laptop.log()
    assert "Students" not in laptop.log()
    assert api.get(laptop.url, headers={"Host": "elsewhere.test"}).status_code == 400
    link = re.search(r"works once\): (\S+)", laptop.log())[1]
    assert api.get(link).status_code == 200
    key_file = laptop.data_dir / "secret_key"
    key, starters = key_file.read_text(), api.read("tokenizers/")["results"]
    assert len(key) >= 50
    assert len(starters) >= 5
    laptop.user("admin").api.train("so that the workers have started their own children")

    assert not any(map(is_alive, stop(laptop, signal.SIGINT)))
    assert laptop.server.returncode == 0
    assert not is_listening(laptop.port)

    laptop.serve("--host", "0.0.0.0")
    assert api.get(laptop.url, headers={"Host": "teachers-laptop.local:8000"}).status_code == 200
    assert key_file.read_text() == key
    assert api.read("tokenizers/")["results"] == starters
    assert laptop.log().count("works once") == 1

    assert not any(map(is_alive, stop(laptop, signal.SIGTERM)))
    assert "Traceback" not in laptop.log()


def test_adduser_works_before_the_first_start(laptop):
    printed = laptop.run("adduser", "early", "--role", "teacher").stdout
    assert re.fullmatch("[0-9a-f]{40}", printed.splitlines()[-1])


def test_the_workers_share_a_data_directory_that_is_named_by_a_relative_path(tmp_path):
    with Site(tmp_path, cwd=tmp_path) as site:
        teacher = site.serve().user()
        site.server.terminate()
        site.server.wait()
        site.env["BPE_DATA_DIR"] = site.data_dir.name
        site.serve()
        assert teacher.api.train("low low lower")["state"] == "done"
