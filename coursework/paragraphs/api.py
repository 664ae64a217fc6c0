from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from classrooms.api.in_class import InClassViewSet

from ..models import ClassCorpus, Paragraph
from . import operations


class ClassCorpusSerializer(serializers.ModelSerializer):
    corpus = serializers.CharField(
        source="corpus_id", read_only=True, allow_null=True, help_text="Null until one is approved."
    )

    class Meta:
        model = ClassCorpus
        fields = ["prompt", "is_open", "corpus"]


class ClassCorpusViewSet(InClassViewSet):
    serializer_class = ClassCorpusSerializer
    for_members = ("corpus",)

    @action(detail=False)
    def corpus(self, request: Request, class_id: str) -> Response:
        """What the class is asked to write, and the corpus of its approved paragraphs."""
        return Response(ClassCorpusSerializer(operations.class_corpus(self.classroom)).data)

    @corpus.mapping.patch
    def set_prompt(self, request: Request, class_id: str) -> Response:
        changes = validated(ClassCorpusSerializer, request.data, partial=True)
        return Response(
            ClassCorpusSerializer(operations.set_prompt(self.classroom, **changes)).data
        )


class ParagraphSerializer(serializers.ModelSerializer):
    student = serializers.CharField(source="student_id", read_only=True)
    name = serializers.CharField(source="student.name", read_only=True)

    class Meta:
        model = Paragraph
        read_only_fields = ["id", "state", "note", "revision", "sent_at"]
        fields = ["text", "student", "name", *read_only_fields]


class ApprovalSerializer(serializers.Serializer):
    revision = serializers.IntegerField(required=False, help_text="Refuse if it has changed since.")


class SendBackSerializer(serializers.ModelSerializer):
    class Meta:
        model = Paragraph
        fields = ["note"]


class ParagraphViewSet(mixins.ListModelMixin, InClassViewSet):
    """A student's own paragraph for the class corpus; for a teacher, everyone's."""

    queryset = Paragraph.objects.all()
    serializer_class = ParagraphSerializer
    filterset_fields = ["state"]
    for_members = ("list",)
    for_students = ("create",)

    def rows(self) -> QuerySet[Paragraph]:
        return operations.paragraphs_for(self.member)

    def create(self, request: Request, class_id: str) -> Response:
        """Send a paragraph, in place of one that is not yet approved."""
        text = validated(ParagraphSerializer, request.data)["text"]
        paragraph = operations.send(text, by=self.member)
        return Response(ParagraphSerializer(paragraph).data, status.HTTP_201_CREATED)

    @extend_schema(request=ApprovalSerializer)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, class_id: str, pk: str) -> Response:
        """Add it to the class corpus."""
        paragraph = self.get_object()
        operations.approve(paragraph, **validated(ApprovalSerializer, request.data))
        return Response(ParagraphSerializer(paragraph).data)

    @extend_schema(request=SendBackSerializer)
    @action(detail=True, methods=["post"], url_path="send-back")
    def send_back(self, request: Request, class_id: str, pk: str) -> Response:
        """Return it to its student, and take it out of the corpus if it was in."""
        paragraph = self.get_object()
        operations.send_back(paragraph, **validated(SendBackSerializer, request.data))
        return Response(ParagraphSerializer(paragraph).data)
