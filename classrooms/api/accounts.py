"""The caller's own account and API tokens, and admins' invitations."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, permissions, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from bpe_common.ids import digest
from bpe_common.links import public_url

from ..api_tokens import create_api_token
from ..invitations import invite_teacher, open_invitations
from ..models import ApiToken, Invitation, User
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


class InvitationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "note", "created_at"]


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.URLField(read_only=True, help_text="Shown only in this answer.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]


class InvitationViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """Unused links that each make one teacher's account. For admins."""

    permission_classes = [permissions.IsAdminUser]
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return open_invitations()

    @extend_schema(responses={201: NewInvitationSerializer})
    def create(self, request: Request) -> Response:
        note = validated(InvitationSerializer, request.data).get("note", "")
        invitation, path = invite_teacher(note)
        answer = {**InvitationSerializer(invitation).data, "link": public_url(request, path)}
        return Response(answer, status.HTTP_201_CREATED)
