from django.urls import path
from rest_framework.routers import SimpleRouter

from ..classes.api import ClassViewSet, MemberViewSet, SlipViewSet
from .accounts import AccountView, ApiTokenViewSet, InvitationViewSet
from .in_class import IN_CLASS

router = SimpleRouter()
router.register("api-tokens", ApiTokenViewSet, basename="api-token")
router.register("invitations", InvitationViewSet, basename="api-invitation")
router.register("classes", ClassViewSet, basename="api-class")
router.register(f"{IN_CLASS}/members", MemberViewSet, basename="api-member")
router.register(f"{IN_CLASS}/slips", SlipViewSet, basename="api-slip")

urlpatterns = [path("me/", AccountView.as_view(), name="api-me"), *router.urls]
