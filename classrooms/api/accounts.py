"""The caller's own account and API tokens."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from bpe_common.ids import digest

from ..api_tokens import create_api_token
from ..models import ApiToken, User
from ..permissions import signed_in_user


class AccountSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = read_only_fields = ["username", "role"]


class ApiTokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "prefix", "created_at", "last_used_at"]


class NewApiTokenSerializer(ApiTokenSerializer):
    key = serializers.CharField(read_only=True, help_text="Shown only in this answer.")

    class Meta(ApiTokenSerializer.Meta):
        fields = [*ApiTokenSerializer.Meta.fields, "key"]


class AccountView(generics.RetrieveAPIView):
    """Who the caller is."""

    serializer_class = AccountSerializer

    def get_object(self) -> User:
        return signed_in_user(self.request)


class ApiTokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """The caller's API tokens. Deleting one revokes it."""

    queryset = ApiToken.objects.none()
    serializer_class = ApiTokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return signed_in_user(self.request).api_tokens.all()

    @extend_schema(responses={201: NewApiTokenSerializer})
    def create(self, request: Request) -> Response:
        name = validated(ApiTokenSerializer, request.data)["name"]
        key = create_api_token(signed_in_user(request), name)
        token = ApiTokenSerializer(self.get_queryset().get(digest=digest(key)))
        return Response(token.data | {"key": key}, status.HTTP_201_CREATED)
