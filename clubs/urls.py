from django.urls import path

from clubs import views

# A club's slug has a random ending, so none is called "join".
urlpatterns = [
    path("", views.club_list, name="clubs"),
    path("join/", views.join, name="join-club"),
    path("join/<slug:code>/", views.join, name="join-club"),
    path("<slug:slug>/", views.club_page, name="club"),
    path("<slug:slug>/run/", views.run_club, name="run-club"),
    path("<slug:slug>/cards/", views.new_cards, name="new-cards"),
]
