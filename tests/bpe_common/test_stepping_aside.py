"""Who waits for whom under `serve`, among requests that are slow but not dear."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.http import HttpResponse

from bpe_common import costs
from tests.harness.waiting import wait_for

LESSON, EXPORT = 0.1, 2  # seconds of processor time


@pytest.fixture
def room(rf, monkeypatch):
    """`room.send` gives a future. A view that calls `room.linger` stays until the test ends."""
    clock, may_leave, lingering = threading.local(), threading.Event(), []
    now = SimpleNamespace(thread_time=lambda: getattr(clock, "seconds", 0))
    monkeypatch.setattr(costs, "time", now)
    monkeypatch.setattr(costs, "server", costs.Server(stand_in=nullcontext))

    def view(request):
        middleware.process_view(request)
        request.work(request)
        clock.seconds = now.thread_time() + request.seconds
        return HttpResponse("done")

    def send(student, route, seconds, work=lambda request: None):
        request = rf.get("/")
        request.user = SimpleNamespace(pk=student)
        request.resolver_match = SimpleNamespace(route=route)
        request.seconds, request.work = seconds, work
        return pool.submit(middleware, request)

    def linger(request=None):
        lingering.append(True)
        may_leave.wait(60)

    middleware = costs.CostMiddleware(view)
    with ThreadPoolExecutor(10) as pool:
        yield SimpleNamespace(send=send, linger=linger, lingering=lingering)
        may_leave.set()


def opens_a_lesson_beside(room, route, seconds, work):
    room.send("ana", "lesson", LESSON).result()
    room.send("ben", route, seconds).result()
    for student in ("ben", "cem", "dev"):
        room.send(student, route, seconds, work)
    wait_for(lambda: len(room.lingering) == 2, "the others to begin", 10)
    return room.send("ana", "lesson", LESSON).result(timeout=10).text == "done"


def test_a_lesson_does_not_wait_for_the_classs_downloads(room):
    assert opens_a_lesson_beside(room, "export", EXPORT, room.linger)


def test_a_lesson_does_not_wait_for_a_large_request_to_a_route_that_was_brief(room):
    def download(request):
        costs.spend(request, costs.DEAR_WORK)
        room.linger()

    assert opens_a_lesson_beside(room, "tokenizer", LESSON, download)


def test_a_lesson_does_not_wait_for_the_classs_homework(room):
    marking = costs.Aside(2)

    def hand_in(request):
        with marking():
            room.linger()

    assert opens_a_lesson_beside(room, "answers", LESSON, hand_in)
