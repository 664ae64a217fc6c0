"""Small lessons for tests, and a student's side of their questions."""

from lessons.authoring.operations import create_lesson, publish
from lessons.display.scene import plain
from tokenizers_app.models import Tokenizer
from tokenizers_app.starters import STARTERS, load_starter

CHOICE = """\
::: choice key=why
Which one?

- [ ] The wrong one
  > Think again.
- [x] The right one
  > Well done.

::: explain
Because it is.
:::
:::
"""
NUMBER = "::: number key=bytes answer=256\nHow many bytes are there?\n:::\n"


def source(body, **tokenizers):
    """Without tokenizers, the body starts on line 6."""
    named = "".join(f"\n  {name}: {getattr(one, 'pk', one)}" for name, one in tokenizers.items())
    listed = f"\ntokenizers:{named}" if named else ""
    return f"---\ntitle: Quiz\ngoal: Try it.\nminutes: 5{listed}\n---\n{body}"


def published(owner, body, is_public=True, **tokenizers):
    lesson = create_lesson(source(body, **tokenizers), by=owner)
    publish(lesson, by=owner)
    lesson.is_public = is_public
    lesson.save()
    return lesson


def starter(slug="stories-en"):
    load_starter(next(one for one in STARTERS if one.slug == slug))
    return Tokenizer.objects.get(starter=slug)


def starter_text(slug="stories-en"):
    return next(one for one in STARTERS if one.slug == slug).text()


def questions(client, lesson):
    return {
        one["key"]: one for one in client.get(f"lessons/{lesson.pk}/questions/").json()["results"]
    }


def send(client, lesson, question, response):
    sent = {"ticket": question["ticket"], "response": response}
    return client.post(f"lessons/{lesson.pk}/answers/", sent)


def answer(client, lesson, key, response):
    """The marked answer to the next attempt."""
    reply = send(client, lesson, questions(client, lesson)[key], response)
    assert reply.status_code == 201, reply.json()
    return reply.json()["answer"]


def words_of(response):
    return plain(response.content.decode())
