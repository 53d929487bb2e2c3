from django.urls import path

from competitions import views
from competitions.daily import views as daily

urlpatterns = [
    path("competitions/", views.competition_list, name="competitions"),
    path("competitions/new/", views.new_competition, name="new-competition"),
    path("competitions/<int:id>/", views.competition_page, name="competition"),
    path("competitions/<int:id>/standings.csv", views.standings_csv, name="standings-csv"),
    path("daily/", daily.today, name="daily"),
    path("daily/<slug:kind>/", daily.archive, name="daily-archive"),
    path("daily/<slug:kind>/<slug:date>/", daily.day_page, name="daily"),
]
