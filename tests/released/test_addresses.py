"""The API's routes and fields, and the addresses of pages and static files."""

import pytest
from django.contrib.auth import get_user_model
from django.urls import Resolver404, resolve

from . import facts
from .snapshots import lost, newly_required, read


@pytest.fixture
def admins_client(client, db):
    client.force_login(get_user_model().objects.create_user("admin", role="admin"))
    return client


def test_the_api_keeps_its_routes_and_fields_and_requires_no_more():
    released, today = read("api"), facts.api()
    assert lost(released, today) == []
    assert newly_required(released, today) == []


def has_a_page(address):
    """`/lessons/new/` does not count if it only resolves as the lesson whose id is "new"."""
    try:
        match = resolve(facts.filled(address))
    except Resolver404:
        return False
    return {str(value) for value in match.captured_kwargs.values()} <= {facts.SAMPLE}


def test_every_page_keeps_its_address():
    assert [address for address in read("pages") if not has_a_page(address)] == []


def test_every_admin_address_reaches_the_same_page_of_the_same_model(admins_client):
    released = read("admin")
    today = {address: facts.admin_page(admins_client, address) for address in released}
    assert lost(released, today) == []


def test_a_bookmarked_search_in_the_admin_keeps_its_query(admins_client):
    response = admins_client.get("/admin/lessons/assignment/?q=quiz", follow=True)
    assert response.status_code == 200
    assert response.wsgi_request.GET["q"] == "quiz"


def test_the_static_files_in_the_docs_keep_their_paths_and_exports():
    released = read("static")
    assert lost(released, {path: facts.exports(path) for path in released}) == []
