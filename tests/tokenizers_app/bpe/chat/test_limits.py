import pytest

from tests.chat_models import HI
from tokenizers_app.bpe import ChatTemplate, TokenizerError, children
from tokenizers_app.bpe.chat import process, watch

STOPPED = "took too long or too much memory"
LOOPS = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ 9**(9**9) }}", STOPPED),  # without brackets, Jinja starts from the left
        ('{{ "a" * 10**10 }}', STOPPED),
        ("{{ messages[0].content.ljust(10**9) | length }}", STOPPED),
        (LOOPS, STOPPED),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"),
        ("{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}", "recursion"),
        ("{% for a in range(99999) %}four{% endfor %}", "over 200,000 characters"),
        ("{{ messages.__class__.__mro__ }}", "unsafe"),
        ("{{ messages.append(1) }}", "unsafe"),
        ("{{ namespace(__html__=1) }}", "may not hold"),
        ("{% include 'settings.py' %}", "no loader"),
        ("{% for %}", "cannot write this chat: Expected an expression"),
        ("{{ raise_exception('Roles must alternate.') }}", "Roles must alternate."),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_template_is_refused(source, message):
    with pytest.raises(TokenizerError, match=message):
        ChatTemplate(source).render(HI)


def test_one_that_ran_away_rests_and_then_runs_again(monkeypatch):
    template = ChatTemplate("{% if not messages %}" + LOOPS + "{% endif %}fine")
    with pytest.raises(TokenizerError, match=STOPPED):
        template.render([])
    with pytest.raises(TokenizerError, match=STOPPED):
        template.render(HI)
    now = process.time.monotonic
    monkeypatch.setattr(process.time, "monotonic", lambda: now() + process.REST_SECONDS)
    assert template.render(HI) == "fine"


def test_a_refusal_by_the_template_does_not_make_it_rest():
    template = ChatTemplate("{{ messages[0].content }}")
    with pytest.raises(TokenizerError, match="has no element 0"):
        template.render([])
    assert template.render(HI) == "Hi"


@pytest.mark.parametrize("source", [LOOPS, "{% set a = 'a'.ljust(3 * 10**8) %}{{ a | list }}"])
def test_the_parent_stops_a_child_that_cannot_limit_itself(source, monkeypatch):
    """As on Windows. The child is told of limits far beyond those that the parent keeps."""
    start, ask = children.Child.__init__, children.Child.ask
    monkeypatch.setattr(
        children.Child, "__init__", lambda me, script, _: start(me, script, 4 << 30)
    )
    monkeypatch.setattr(children.Child, "ask", lambda me, _, *request: ask(me, 20, *request))
    killed = []
    kill = watch.kill
    monkeypatch.setattr(watch, "kill", lambda family: (killed.append(family), kill(family)))
    with pytest.raises(TokenizerError, match=STOPPED):
        ChatTemplate(source).render(HI)
    assert killed
