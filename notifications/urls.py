from django.urls import path

from notifications import views
from notifications.delivery import push_renewal
from notifications.webhooks import views as webhooks

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("settings/notices/", views.notice_settings, name="notice-settings"),
    path("settings/notices/renew/", push_renewal.renew),
    path("settings/webhooks/", webhooks.webhooks_page, name="webhooks"),
    path("settings/webhooks/<int:webhook_id>/test/", webhooks.send_test, name="test-webhook"),
    path("settings/webhooks/<int:webhook_id>/remove/", webhooks.remove, name="remove-webhook"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
