from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bpe_common.admin import BulkyAdmin, SiteMadeAdmin

from .models import ApiToken, Classroom, Invitation, Membership, User

admin.site.site_header = admin.site.site_title = "BPE Classroom admin"
admin.site.unregister(Group)  # roles take the place of groups


@admin.register(User)
class UserAdmin(BulkyAdmin, auth_admin.UserAdmin):
    also_deletes = "and everything they own: corpora, runs, tokenizers, lessons and answers"
    list_display = ["username", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    search_fields = ["username"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active", *readonly_fields]})
    ]
    add_fieldsets = ((None, {"fields": ("username", "role", "password1", "password2")}),)


@admin.register(ApiToken)
class ApiTokenAdmin(SiteMadeAdmin):
    list_display = readonly_fields = ("name", "user", "prefix", "created_at", "last_used_at")
    list_select_related = ["user"]
    search_fields = ["name", "user__username"]


@admin.register(Classroom)
class ClassroomAdmin(SiteMadeAdmin):
    also_deletes = "and its assignments, challenges and class corpus, but not its people's accounts"
    list_display = ["name", "time_zone", "joining_open", "archived_at", "created_at"]
    list_filter = ["students_may_train"]
    search_fields = ["name"]
    view_on_site = False  # only its members may open it


@admin.register(Membership)
class MembershipAdmin(BulkyAdmin):
    list_display = ["name", "user", "classroom", "is_teacher", "removed_at", "student_id"]
    list_filter = ["is_teacher"]
    list_select_related = ["user", "classroom"]
    search_fields = ["name", "user__username", "classroom__name", "student_id"]
    autocomplete_fields = ["user", "classroom"]


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    list_display = readonly_fields = ("note", "role", "created_at")

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return redirect("invitations")
