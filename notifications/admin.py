"""Notices and their delivery in the admin. Keys, secrets and addresses are never shown."""

from django.contrib import admin

from accounts.admin import ReadOnly
from notifications.models import Delivery, Device, Mailbox, Notice, PushKey, Webhook

FAILING = ("last_error", admin.EmptyFieldListFilter)


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["text", "user", "kind", "created_at", "mail", "push", "failures"]
    list_filter = ["kind", "mail", "push", FAILING]
    search_fields = ["user__username", "topic"]
    readonly_fields = ["text", "due_at", "failures", "last_error"]


@admin.register(Mailbox)
class MailboxAdmin(ReadOnly, admin.ModelAdmin[Mailbox]):
    list_display = ["user", "frequency", "due_at", "failures", "last_error"]
    list_filter = ["frequency", FAILING]
    search_fields = ["user__username"]


@admin.register(Device)
class DeviceAdmin(ReadOnly, admin.ModelAdmin[Device]):
    list_display = ["user", "created_at"]
    fields = ["user", "created_at"]
    search_fields = ["user__username"]


@admin.register(PushKey)
class PushKeyAdmin(ReadOnly, admin.ModelAdmin[PushKey]):
    fields = ["id"]
    search_fields = ["id"]


@admin.register(Webhook)
class WebhookAdmin(ReadOnly, admin.ModelAdmin[Webhook]):
    list_display = ["user", "format", "topic", "created_at", "failures", "off_since"]
    list_filter = ["format", ("off_since", admin.EmptyFieldListFilter)]
    fields = ["user", "format", "topic", "created_at", "failures", "failing_since", "off_since"]
    search_fields = ["user__username", "topic"]


@admin.register(Delivery)
class DeliveryAdmin(ReadOnly, admin.ModelAdmin[Delivery]):
    list_display = ["webhook", "kind", "created_at", "fate", "tries"]
    list_filter = ["fate", FAILING]
    list_select_related = ["webhook__user"]
    fields = ["webhook", "kind", "topic", "created_at", "fate", "tries", "tried_at", "last_error"]
    search_fields = ["webhook__user__username", "topic"]
