import socket
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import CommandError

from bpe_site.serving.web import listen, own_url, room_urls


def listener(host, family=socket.AF_INET):
    return SimpleNamespace(family=family, getsockname=lambda: (host, 8000))


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    links = {"lo": "127.0.0.1", "wifi": "192.168.1.20", "unplugged": "10.0.0.5", "x": "169.254.0.9"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in links.items()}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in links}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


def test_students_are_given_only_addresses_that_can_reach_the_computer():
    assert room_urls(listener("0.0.0.0")) == ["http://192.168.1.20:8000"]
    assert own_url(listener("0.0.0.0")) == "http://127.0.0.1:8000"


def test_a_site_on_loopback_has_no_address_for_students():
    assert room_urls(listener("127.0.0.1")) == []


def test_an_ipv6_address_is_bracketed():
    assert own_url(listener("::", socket.AF_INET6)) == "http://[::1]:8000"


def test_a_port_out_of_range_is_refused():
    with pytest.raises(CommandError, match="no port 70000"):
        listen("127.0.0.1", 70000)
