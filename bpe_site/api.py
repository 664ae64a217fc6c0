"""The routes under /api/v1/."""

from django.urls import include, path

urlpatterns = [
    path("", include("comparisons.api.urls")),
    path("", include("classrooms.api.urls")),
    path("", include("tokenizers_app.api_urls")),
    path("", include("coursework.api_urls")),
    path("", include("lessons.api.urls")),
]
