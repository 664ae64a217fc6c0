"""Django's settings, one module per subject. docs/running.md lists the environment variables."""

from .api import *  # noqa: F403
from .broker import *  # noqa: F403
from .database import *  # noqa: F403
from .limits import *  # noqa: F403
from .pages import *  # noqa: F403
from .project import *  # noqa: F403
from .security import *  # noqa: F403
