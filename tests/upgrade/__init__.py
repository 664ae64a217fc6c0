"""Sites that were made by a release open in today's code with all that they held.

Each `version_N/` has one site, in the forms in which a release leaves it. Its files never change.

    make.py            fills the site, and lists what to ask it
    db.sqlite3.gz      its SQLite database
    postgresql.sql.gz  the same site on PostgreSQL, from `pg_dump`
    backup.zip         from `bpe-classroom backup`
    lesson.md          an exported lesson
    site.json          its ids, its people's keys, and the time of the recording
    answers.jsonl      requests, and what the release answered

`record.py` says how to add a version.
"""
