"""Released import paths that have moved, and the import hook that keeps them working.

Only other people's programs and the released migrations use them. Each released package's
`__init__` imports this module, so the hook is in place before any old path is looked up.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# "module": "module" moves all that is in it, submodules too. "module:name" moves one name.
MOVED: dict[str, Any] = {
    "bpe_site.api": "bpe_site.urls",
    "bpe_site.api:urlpatterns": "bpe_site.urls:api_v1",
    "bpe_site.backups.upgrades": "bpe_site.preparation",
    "bpe_site.health": "bpe_site.views",
    "bpe_site.housekeeping": "bpe_site.scheduler",
    "bpe_site.middleware.addresses": "bpe_site.middleware",
    "bpe_site.middleware.outages": "bpe_site.middleware",
    "bpe_site.middleware.policy": "csp.middleware",
    "bpe_site.middleware.policy:content_security_policy": "csp.middleware:CSPMiddleware",
    "bpe_site.middleware.proxy": "bpe_site.middleware",
    "bpe_site.middleware.slashes": "bpe_site.middleware",
    "bpe_site.not_found": "bpe_site.views",
    "bpe_site.serving.addresses": "bpe_site.serving.web",
    "bpe_site.serving.lifeline": "bpe_common.processes",
    "bpe_site.serving.signals": "bpe_common.processes",
    "bpe_site.sessions": "django.contrib.sessions.backends.db",
    "bpe_site.settings.api": "bpe_site.settings",
    "bpe_site.settings.broker": "bpe_site.settings",
    "bpe_site.settings.database": "bpe_site.settings",
    "bpe_site.settings.environment": "bpe_site.settings",
    "bpe_site.settings.jobs": "bpe_site.settings",
    "bpe_site.settings.limits": "bpe_site.settings",
    "bpe_site.settings.pages": "bpe_site.settings",
    "bpe_site.settings.project": "bpe_site.settings",
    "bpe_site.settings.secret": "bpe_site.settings",
    "bpe_site.settings.security": "bpe_site.settings",
    "classrooms.accounts.active": "classrooms.lookup",
    "classrooms.accounts.forms": "classrooms.accounts.views",
    "classrooms.addresses": "bpe_common.links",
    "classrooms.admin_base": "bpe_common.admin",
    "classrooms.api.authentication": "classrooms.api_tokens",
    "classrooms.api.errors": "bpe_common.api_errors",
    "classrooms.api.fields": "bpe_common.api_fields",
    "classrooms.api.invitations": "classrooms.api.accounts",
    "classrooms.api.pagination": "bpe_site.rendering",
    "classrooms.deleting": "classrooms.permissions",
    "classrooms.downloads": "bpe_common.downloads",
    "classrooms.forms": "bpe_common.forms",
    "classrooms.guessing:address_of": "bpe_common.throttling:address_of",
    "classrooms.ids": "bpe_common.ids",
    "classrooms.keys": "bpe_common.ids",
    "classrooms.models.api_tokens": "classrooms.models.users",
    "classrooms.models.guesses": "classrooms.models.users",
    "classrooms.models.invitations": "classrooms.models.users",
    "classrooms.pages:named_like": "bpe_common.pages:named_like",
    "classrooms.pages:page_of": "bpe_common.pages:page_of",
    "classrooms.pages:refusals_shown": "bpe_common.pages:refusals_shown",
    "classrooms.plurals": "bpe_common.plurals",
    "classrooms.quotas": "classrooms.permissions",
    "classrooms.time_zones": "classrooms.models.classes",
    "comparisons.api.compare:FileView": "comparisons.api.file:FileView",
    "comparisons.api.rationing": "comparisons.api.explain",
    "comparisons.family": "tokenizers_app.bpe.trace",
    "comparisons.measures.admin": "comparisons.admin",
    "comparisons.measures.api_urls": "comparisons.api.urls",
    "comparisons.measures.experiments.outcomes": "comparisons.measures.experiments.design",
    "comparisons.measures.fairness.reading": "comparisons.measures.fairness.parallel_files",
    "comparisons.measures.models": "comparisons.models",
    "comparisons.measures.models:ExperimentQuerySet": "classrooms.models:OwnedQuerySet",
    "comparisons.measures.unknown": "tokenizers_app.bpe.base",
    "comparisons.measures.unknown:unknown_id": attrgetter("unknown_id"),
    "comparisons.measures.urls": "comparisons.urls",
    "comparisons.models.saved": "comparisons.models",
    "comparisons.models.saved:SavedComparisonQuerySet": "classrooms.models:OwnedQuerySet",
    "comparisons.modules": "comparisons.bundle",
    "comparisons.saving": "comparisons.api.saved",
    "comparisons.state": "comparisons.traces",
    "comparisons.why.reading": "comparisons.why.lane_cuts",
    "comparisons.why.reading:Reading": "comparisons.why.lane_cuts:LaneCuts",
    "comparisons.why.sentences:plain": "comparisons.why.phrases:plain",
    "lessons.admin:RecordAdmin": "bpe_common.admin:ReadOnlyAdmin",
    "lessons.answers.sittings": "lessons.answers.open_lesson",
    "lessons.answers.sittings:Sitting": "lessons.answers.open_lesson:OpenLesson",
    "lessons.answers.sittings:Standing": "lessons.answers.open_lesson:QuestionState",
    "lessons.answers.tickets": "lessons.answers.open_lesson",
    "lessons.api.answers:StandingSerializer": "lessons.api.answers:QuestionStateSerializer",
    "lessons.api.widgets:RoundSerializer": "lessons.api.trainer:RoundSerializer",
    "lessons.api.widgets:ToyTrainingSerializer": "lessons.api.trainer:ToyTrainingSerializer",
    "lessons.api.widgets:ToyTrainingView": "lessons.api.trainer:ToyTrainingView",
    "lessons.authoring.forms": "lessons.authoring.views",
    "lessons.authoring.unshared": "lessons.authoring.checks",
    "lessons.coursework": "coursework",
    "lessons.coursework.challenges.forms": "coursework.challenges.views",
    "lessons.coursework.challenges.operations:Standing": (
        "coursework.challenges.operations:LeaderboardRow"
    ),
    "lessons.coursework.downloads": "bpe_common.downloads",
    "lessons.coursework.gradebook.forms": "coursework.gradebook.views",
    "lessons.coursework.gradebook.overrides": "coursework.assignments.operations",
    "lessons.coursework.gradebook.spreadsheets": "coursework.gradebook.exports",
    "lessons.coursework.live.forms": "coursework.live.views",
    "lessons.coursework.live.serializers": "coursework.live.api",
    "lessons.coursework.models.assignments": "coursework.models",
    "lessons.coursework.models.challenges": "coursework.models",
    "lessons.coursework.models.paragraphs": "coursework.models",
    "lessons.coursework.models.polls": "coursework.models",
    "lessons.coursework.paragraphs.forms": "coursework.paragraphs.views",
    "lessons.coursework.records.forms": "coursework.records.views",
    "lessons.coursework.rosters.files": "coursework.rosters.students",
    "lessons.coursework.rosters.forms": "coursework.rosters.views",
    "lessons.coursework.rosters.reading": "coursework.rosters.students",
    "lessons.coursework.rosters.reading:Listed": "coursework.rosters.students:RosterEntry",
    "lessons.homework.views": "lessons.homework.kit",
    "lessons.models.answers": "lessons.models",
    "lessons.models.lessons": "lessons.models",
    "lessons.reading": "lessons.display",
    "lessons.reading.corpus:Tally": "lessons.display.corpus:CorpusCounts",
    "lessons.reading.corpus:tally_of": "lessons.display.corpus:corpus_counts",
    "lessons.signals": "lessons.authoring.operations",
    "lessons.widgets.comparing:trainer": "lessons.widgets.trainer:trainer",
    "lessons.widgets.model:chat": "lessons.widgets.chat:chat",
    "tokenizers_app.bpe.display": "tokenizers_app.bpe.spelling",
    "tokenizers_app.bpe.formats.spreadsheet": "tokenizers_app.bpe.formats.writers",
    "tokenizers_app.bpe.kernels.rows": "tokenizers_app.bpe.kernels.chunks",
    "tokenizers_app.bpe.library.child:limit_memory": "bpe_common.answering:limit_memory",
    "tokenizers_app.bpe.library.child:limit_time": "bpe_common.answering:limit_time",
    "tokenizers_app.bpe.storage:AnyTokenizer": "tokenizers_app.bpe.base:BaseTokenizer",
    "tokenizers_app.bpe.storage:restore": "tokenizers_app.bpe.algorithms:restore",
    "tokenizers_app.bpe.storage:store": "tokenizers_app.bpe.algorithms:store",
    "tokenizers_app.bpe.warm": "tokenizers_app.bpe.training",
    "tokenizers_app.corpora.admin": "tokenizers_app.admin",
    "tokenizers_app.corpora.admin:RecordAdmin": "bpe_common.admin:PermanentAdmin",
    "tokenizers_app.corpora.api_urls": "tokenizers_app.api_urls",
    "tokenizers_app.corpora.choices": "tokenizers_app.corpora.file_views",
    "tokenizers_app.corpora.overview": "tokenizers_app.corpora.views",
    "tokenizers_app.corpora.scripts": "tokenizers_app.corpora.summary",
    "tokenizers_app.corpora.signals": "tokenizers_app.corpora.documents",
    "tokenizers_app.corpora.urls": "tokenizers_app.urls",
    "tokenizers_app.corpora.urls:urlpatterns": "tokenizers_app.urls:corpora_routes",
    "tokenizers_app.exchange.api_urls": "tokenizers_app.api_urls",
    "tokenizers_app.exchange.forms": "tokenizers_app.exchange.views",
    "tokenizers_app.exchange.urls": "tokenizers_app.urls",
    "tokenizers_app.exchange.urls:urlpatterns": "tokenizers_app.urls:exchange_routes",
    "tokenizers_app.jobs.handlers": "tokenizers_app.jobs.perform",
    "tokenizers_app.jobs.limits": "tokenizers_app.jobs.runner",
    "tokenizers_app.jobs.limits:OUT_OF_MEMORY": "tokenizers_app.jobs.perform:OUT_OF_MEMORY",
    "tokenizers_app.jobs.retiring": "tokenizers_app.jobs.sweep",
    "tokenizers_app.models.runs:RunQuerySet": "classrooms.models:OwnedQuerySet",
    "tokenizers_app.models.starters": "tokenizers_app.models.corpora",
    "tokenizers_app.readers.zipped": "tokenizers_app.readers.package",
    "tokenizers_app.runs.admin": "tokenizers_app.admin",
    "tokenizers_app.runs.api_urls": "tokenizers_app.api_urls",
    "tokenizers_app.runs.progress": "tokenizers_app.runs.training",
    "tokenizers_app.runs.urls": "tokenizers_app.urls",
    "tokenizers_app.runs.urls:urlpatterns": "tokenizers_app.urls:runs_routes",
    "tokenizers_app.templatetags.downloads": "tokenizers_app.exchange.downloads",
    "tokenizers_app.tokenizers.admin": "tokenizers_app.admin",
    "tokenizers_app.tokenizers.api_urls": "tokenizers_app.api_urls",
    "tokenizers_app.tokenizers.forms": "tokenizers_app.tokenizers.publishing",
    "tokenizers_app.tokenizers.rivals": "tokenizers_app.tokenizers.views",
    "tokenizers_app.tokenizers.saving": "tokenizers_app.engines",
    "tokenizers_app.tokenizers.urls": "tokenizers_app.urls",
    "tokenizers_app.tokenizers.urls:urlpatterns": "tokenizers_app.urls:tokenizers_routes",
}
# The modules that have lost a name or a submodule.
_REDUCED = {old.rpartition(":" if ":" in old else ".")[0] for old in MOVED}


def _new_path(module: str) -> str:
    """Where a module is now, or "" if neither it nor a package around it has moved."""
    if not module or module in MOVED:
        return MOVED.get(module, "")
    package, _, name = module.rpartition(".")
    return (new := _new_path(package)) and f"{new}.{name}"


def _moved_name(module: str, name: str) -> Any:
    """What `module.name` was in the release."""
    if new := MOVED.get(f"{module}:{name}"):
        return resolve_name(new) if isinstance(new, str) else new
    if not (path := _new_path(module)):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    value = getattr(import_module(path), name)
    is_submodule = isinstance(value, ModuleType) and value.__name__ == f"{path}.{name}"
    return import_module(f"{module}.{name}") if is_submodule else value


class _OldModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """Gives the new module itself, or a stand-in where the old one held other names."""
        old, new = module.__name__, import_module(_new_path(module.__name__))
        if old in _REDUCED or hasattr(new, "__path__"):
            names = getattr(new, "__all__", [name for name in vars(new) if name[0] != "_"])
            renamed = [key.partition(":")[2] for key in MOVED if key.startswith(f"{old}:")]
            vars(module).update(__getattr__=partial(_moved_name, old), __all__=names + renamed)
        else:
            sys.modules[old] = new


class _ReducedModuleLoader(SourceFileLoader):
    """Loads a module as usual, then lets the names and submodules that it has lost be found."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module).setdefault("__getattr__", partial(_moved_name, module.__name__))
        vars(module).setdefault("__path__", [])


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if new := _new_path(name):
            return find_spec(new) and ModuleSpec(name, _OldModuleLoader(), is_package=True)
        if name in _REDUCED and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ReducedModuleLoader(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
