from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from tokenizers_app.language_models import weights
from tokenizers_app.language_models.gpt2 import install_gpt2

_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


class Command(BaseCommand):
    help = f"Install GPT-2 ({weights.megabytes()} MB) and its tokenizer for everyone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=[weights.NAME], help="The one model that it can run.")

    def handle(self, **options: Any) -> None:
        self.stdout.write(f"GPT-2 is {weights.megabytes()} MB, and goes in {weights.path()}")
        self.stdout.flush()
        try:
            with tqdm(total=100, bar_format=_BAR, leave=False) as bar:
                model = install_gpt2(lambda share: bar.update(100 * share - bar.n))
        except weights.WeightsError as error:
            raise CommandError(error) from error
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(
            "It is installed. Teachers have it now, and can give it to a class in its settings. "
            f"Its id is:\n{model.pk}"
        )
