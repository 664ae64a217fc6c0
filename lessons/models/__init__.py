from .answers import Answer, Progress
from .lessons import Lesson, LessonVersion, QuestionEntry, SolutionHold

__all__ = ["Answer", "Lesson", "LessonVersion", "Progress", "QuestionEntry", "SolutionHold"]
