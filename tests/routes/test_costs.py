"""Every route that a student or a stranger can call, at its largest input.

The caps catch what runs away, and are far above what is measured in docs/capacity.md.
"""

import gc
import time
from copy import deepcopy

import psutil
import pytest
from django.db import transaction
from django.urls import path

from tests.harness.memory import peak_memory
from tests.school import browser_as

from .largest import LARGEST, enlarge, largest_requests, open_routes
from .walking import routes
from .world import World

MOST_BYTES = 300 * 2**20
MOST_SECONDS = 60
MOST_SECONDS_WITHOUT_A_TURN = 5


def without_a_largest_input(found):
    return [route.name for route in open_routes(found) if route.name not in LARGEST]


def test_every_open_route_has_a_largest_input():
    assert without_a_largest_input(routes()) == []
    assert set(LARGEST) <= {route.name for route in open_routes()}


def test_a_new_route_has_no_largest_input():
    assert without_a_largest_input(routes([path("new/", print, name="novelty")])) == ["novelty"]


def send(browser, request):
    """The status, and whether the request had a turn. Whatever it changes is undone."""
    cookies = deepcopy(browser.cookies)
    with transaction.atomic():
        response = browser.generic(
            request.method.upper(), request.path, request.body, request.content_type
        )
        for _ in response:
            pass
        transaction.set_rollback(True)
    browser.cookies = cookies
    bill = getattr(response.wsgi_request, "bill", None)
    return response.status_code, bool(bill and bill.has_turn)


@pytest.fixture
def collector_as_in_a_site():
    """As `bpe_site.wsgi` sets it, without which this takes three times as long."""
    threshold = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(20_000)
    yield
    gc.set_threshold(*threshold)
    gc.unfreeze()


@pytest.mark.full
@pytest.mark.usefixtures("collector_as_in_a_site")
def test_no_largest_input_runs_away(teacher, other_teacher, starters):
    world = World(teacher, other_teacher)
    ids = enlarge(world, characters=1_000_000, merges=10_000, emoji_merges=1)
    student, stranger = (
        browser_as(user, raise_request_exception=False) for user in (world.student.user, None)
    )
    process, faults = psutil.Process(), []
    for request in largest_requests(ids):
        began = time.thread_time()
        with peak_memory(lambda: process.memory_info().rss) as memory:
            status, had_turn = send(stranger if request.is_signed_out else student, request)
        seconds = time.thread_time() - began
        print(f"{request.name:28}{status:5}{memory.added / 1e6:6.0f} MB{seconds:6.1f} s", had_turn)
        if status != (request.status or min(status, 499)):
            faults.append(f"{request.name} answers {status}")
        if memory.added > MOST_BYTES:
            faults.append(f"{request.name} adds {memory.added / 1e6:.0f} MB")
        if seconds > (MOST_SECONDS if had_turn else MOST_SECONDS_WITHOUT_A_TURN):
            faults.append(f"{request.name} takes {seconds:.0f} s")
    assert not faults, "\n".join(faults)
