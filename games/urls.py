from django.urls import path

from games.views import lists, setup, table

urlpatterns = [
    path("play/", setup.choose_map, name="play"),
    path("play/<slug:slug>/", setup.new_game, name="new-game"),
    path("try/<slug:kind>/", setup.play_a_bot, name="play-a-bot"),
    path("invite/<slug:key>/", setup.invite, name="invite"),
    path("lobby/", lists.lobby, name="lobby"),
    path("games/", lists.my_games, name="my-games"),
    path("games/badge/", lists.badge, name="badge"),
    path("games/<slug:game_id>/", table.game_page, name="game"),
    path("games/<slug:game_id>/<int:ply>.svg", table.board, name="board"),
    path("games/<slug:game_id>/map.svg", table.empty_board, name="game-map"),
]
