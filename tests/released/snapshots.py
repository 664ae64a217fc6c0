"""A snapshot is a text file of subjects, each with its facts indented below it, one a line."""

from pathlib import Path

FOLDER = Path(__file__).with_name("snapshot")


def read(name):
    subjects = {}
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            facts = subjects[line] = []
        else:
            facts.append(line.strip())
    assert subjects
    return subjects


def write(name, subjects):
    lines = ["\n  ".join([subject, *sorted(set(subjects[subject]))]) for subject in subjects]
    (FOLDER / f"{name}.txt").write_text("\n".join(sorted(lines)) + "\n", "utf-8", newline="\n")


def lost(released, today):
    """The released subjects and facts that today's code lacks. It may require less than it did."""
    return [subject for subject in released if subject not in today] + [
        f"{subject}: {fact}"
        for subject in released
        if subject in today
        for fact in released[subject]
        if fact not in today[subject] and not fact.startswith("requires ")
    ]


def newly_required(released, today):
    """What an old caller does not send. A new, optional object may have required fields."""
    return [
        f"{subject}: {fact}"
        for subject, facts in released.items()
        for fact in today.get(subject, [])
        if fact.startswith("requires ") and fact not in facts
        if (parent := fact.removeprefix("requires ").rpartition(".")[0]) == ""
        or f"takes {parent}: object" in facts
    ]
