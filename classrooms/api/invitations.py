from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from bpe_common.links import public_url

from ..invitations import invite_teacher, open_invitations
from ..models import Invitation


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
