from django.contrib.auth.hashers import PBKDF2PasswordHasher

from bpe_site.settings import PASSWORD_HASHERS


def test_a_password_of_version_1_signs_in_and_is_hashed_anew(client, student, settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    student.password = PBKDF2PasswordHasher().encode("an old password", "salt", iterations=1_000)
    student.save()

    for _ in ("as it was stored", "as it is now"):
        assert not client.login(username="student", password="a wrong password")
        assert client.login(username="student", password="an old password")
        student.refresh_from_db()
        assert student.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
