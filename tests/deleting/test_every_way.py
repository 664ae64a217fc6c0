"""Everything that a page, the API or the admin can delete, in a site full of work."""

import re
from functools import cache

from django.apps import apps
from django.contrib.admin import site as admin_site
from django.test import RequestFactory
from django.urls import reverse

from tests.routes.walking import routes
from tests.school import browser_as

from .trials import Said, Trials
from .world import BusyWorld

# Nothing depends on what these delete, so the API has no route that says what would go.
UNCONFIRMED = {"api-token", "api-invitation", "api-saved-comparison", "api-corpus-file"}
UNCONFIRMED.add("api-member")  # it removes from a class, and the person's work stays
MODELS = {model._meta.model_name: model for model in apps.get_models()}
MODELS |= {"class": MODELS["classroom"], "member": MODELS["membership"]}


def in_the_admin(admin, trials):
    browser, request, yes = browser_as(admin), RequestFactory().get("/"), {"post": "yes"}
    request.user = admin
    for model in filter(admin_site.is_registered, apps.get_models()):
        if not admin_site.get_model_admin(model).has_delete_permission(request):
            continue
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        ids = list(model._base_manager.values_list("pk", flat=True))
        assert ids, f"Give the world a {model._meta.verbose_name}."
        for pk in ids:
            path = reverse(f"{name}_delete", args=[pk])
            said = Said.on_page(browser.get(path).text)
            trials.run("admin", (model, pk, ""), said, browser.post, path, yes)
        path = reverse(f"{name}_changelist")
        chosen = {"action": "delete_selected", "_selected_action": ids}
        said = Said.on_page(browser.post(path, chosen).text)
        trials.run("selection", (model, "all"), said, browser.post, path, chosen | yes)


def targets(route):
    """For each row that the route could be asked to delete: it, who may, and the address."""
    last = route.arguments[-1]
    kind = route.rule.pk if last == "pk" else last.removesuffix("_id")
    rows = MODELS[kind].objects.all()
    for row in rows.filter(is_teacher=False) if kind == "member" else rows:
        classroom = row if kind == "class" else getattr(row, "classroom", None)
        by = classroom.memberships.filter(is_teacher=True)[0].user if classroom else row.owner
        if by:
            yield row, by, route.paths({"class": classroom and classroom.pk, kind: row.pk})[0]


def on_the_site(trials):
    browser_of = cache(browser_as)
    for route in routes():
        if route.name.startswith("admin:") or not re.search("delet|erase", route.name):
            continue
        is_api = route.name.startswith("api-")
        options = [""] + ["tokenizers"] * bool(re.search("experiment|erase", route.name))
        for (row, by, path), option in ((t, o) for t in targets(route) for o in options):
            browser, is_erasure = browser_of(by), "erase" in route.name
            query = f"?{option}=true&with_{option}=true" if option else ""
            thing = type(row), row.pk, "erase" * is_erasure + option
            asked = browser.get(path + query)
            said = Said.in_json(asked.json()) if is_api else Said.on_page(asked.text)
            if is_api and not is_erasure:
                trials.run(
                    "api", thing, said, browser.delete, path.replace("deletion/", "") + query
                )
            else:
                fields = {"with_tokenizers": bool(option)}
                trials.run(
                    "api" if is_api else "page", thing, said, browser.post, path + query, fields
                )


def test_it_is_refused_or_what_was_named_is_exactly_what_changed(teacher, other_teacher, admin):
    BusyWorld(teacher, other_teacher)
    trials = Trials()
    in_the_admin(admin, trials)
    on_the_site(trials)
    assert not trials.faults, "\n".join(trials.faults)
    ways = ("admin", "selection", "page", "api")
    assert set(trials.outcomes) == {(way, end) for way in ways for end in ("refused", "deleted")}


def test_each_delete_in_the_api_has_a_route_that_says_what_it_would_do():
    names = {route.name for route in routes()}
    deleting = {each.name.removesuffix("-detail") for each in routes() if "delete" in each.methods}
    assert {name for name in deleting if f"{name}-deletion" not in names} == UNCONFIRMED
