"""Whatever points at a user is exported, and erased with the account, or is listed here."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from moderation.account_deletion import delete_account
from moderation.export import export

NOT_EXPORTED = {
    "accounts_block.blocked_id": "Who blocks them is the other player's secret",
    "accounts_follow.followed_id": "So is who follows them",
    "accounts_guestaccount.user_id": "The worker's own; the export says whether they are a guest",
    "accounts_guestaccount.became_id": "It only points old notices at their name",
    "accounts_user_groups.user_id": "A role, which is the site's own matter",
    "accounts_user_user_permissions.user_id": "The same",
    "django_admin_log.user_id": "What they did as an admin, to other people",
    "moderation_case.player_id": "Reports on them are the reporters' secret",
    "moderation_decision.moderator_id": "What they decided about other people",
    "moderation_erasure.user_id": "There is none until the account is deleted",
}
KEPT = {
    "moderation_erasure.user_id": "It is the deletion's own, and goes when that is done",
    "django_admin_log.user_id": "The log is never shortened",
    "moderation_decision.moderator_id": "The same",
    "moderation_report.reporter_id": "Moderators still need what was reported",
    "competitions_match.decided_by_id": "Everybody may see that a game was decided",
    "games_rating.user_id": "Numbers, from which other people's ratings are worked out again",
    "games_ratingchange.user_id": "The same",
}


def columns_never_asked_for(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    conditions = [each["sql"].partition("WHERE")[2] for each in queries]
    relations = User._meta.get_fields(include_hidden=True)
    keys = (each.field for each in relations if each.auto_created and not each.concrete)
    return {
        f"{table}.{key.column}"
        for key in keys
        for table in [key.model._meta.db_table]
        if not any(
            f'"{table}"."{key.column}" =' in asked
            or (f'"{table}" U' in asked and f'."{key.column}" =' in asked)
            for asked in conditions
        )
    }


def test_the_export_reads_every_relation_to_a_user(ann):
    assert columns_never_asked_for(lambda: export(ann.user)) == set(NOT_EXPORTED)


def test_deleting_an_account_goes_through_every_relation_to_a_user(ann):
    assert columns_never_asked_for(lambda: delete_account(ann.user)) == set(KEPT)
