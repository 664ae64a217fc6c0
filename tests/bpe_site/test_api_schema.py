import os
import subprocess
import sys

from django.core.management import call_command

from tests.harness.quiz import share_quiz
from tests.harness.site import CHECKOUT

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
# The first would ask the internet for made-up names; the second would revoke the test's token.
LEFT_OUT = ["POST /api/v1/tokenizers/fetch/", "DELETE /api/v1/api-tokens/{id}/"]


def test_the_schema_is_valid_and_guesses_nothing(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")


def test_every_example_works_as_given_and_its_refusals_are_documented(client, teacher, starters):
    paths = client.get("/api/schema/?format=json").json()["paths"]
    tried = set()
    for path, operations in paths.items():
        post = operations.get("post", {})
        content = post.get("requestBody", {}).get("content", {})
        if example := content.get("application/json", {}).get("example"):
            url = path.format(**{p["name"]: p.get("example") for p in post.get("parameters", [])})
            client.logout()
            refused = [client.post(url, {}, "application/json")]
            client.force_login(teacher)
            refused.append(client.post(url, {}, "application/json"))
            assert {str(each.status_code) for each in refused} <= post["responses"].keys()
            assert client.post(url, example, "application/json").status_code in (200, 201), path
            tried.add(path)
    assert {"/api/v1/corpora/", "/api/v1/runs/"} <= tried


def test_an_unknown_route_is_refused_in_json(client, db):
    response = client.get("/api/v1/no-such-thing/")
    assert response.status_code == 404
    assert "/api/docs/" in response.json()["detail"]


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(new_site, tmp_path):
    """BPE_FUZZ_SEED and BPE_FUZZ_EXAMPLES search further."""
    site = new_site().serve()
    teacher = site.user("admin")
    teacher.api.train("low low lower newest newest")
    classroom = teacher.api.create("classes/", name="7B")
    assert site.user("student").api.post("classes/join/", json={"code": classroom["join_code"]}).ok
    share_quiz(teacher.api, classroom)

    authorization = f"Token {teacher.token}"
    options = [
        f"--header=Authorization: {authorization}",
        f"--checks={','.join(CHECKS)}",
        f"--seed={os.environ.get('BPE_FUZZ_SEED', 1)}",
        f"--max-examples={os.environ.get('BPE_FUZZ_EXAMPLES', 10)}",
        *[f"--exclude-name={name}" for name in LEFT_OUT],
        *["--phases=fuzzing", "--generation-database=none", "--no-shrink"],
        *["--suppress-health-check=all", "--request-timeout=120", "--no-color"],
    ]
    variables = {
        "SCHEMATHESIS_HOOKS": str(CHECKOUT / "tests/bpe_site/real_ids.py"),
        "AUTHORIZATION": authorization,
        "SITE_URL": site.url,
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/schema/"]
    done = subprocess.run([*command, *options], cwd=tmp_path, env=os.environ | variables)

    assert done.returncode == 0
    assert "Traceback" not in site.log()  # nor did any job that it started
