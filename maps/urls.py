from django.urls import path

from maps import feeds
from maps.views import making, pictures, printed, showing

# A player's map has a random ending to its slug, so none is called "mine", "new" or "upload".
urlpatterns = [
    path("", showing.gallery, name="gallery"),
    path("feed.atom", feeds.new_maps, name="map-feed"),
    path("mine/", showing.my_maps, name="my-maps"),
    path("upload/", making.upload, name="upload-map"),
    path("new/<slug:kind>/", making.new_map, name="new-map"),
    path("<slug:slug>/", showing.map_page, name="map"),
    path("<slug:slug>/edit/", making.edit, name="edit-map"),
    path("<slug:slug>/remix/", making.remix, name="remix-map"),
    path("<slug:slug>/print/", printed.print_page, name="print-map"),
    path("<slug:slug>/map.json", showing.download, name="download-map"),
    path("<slug:slug>/<int:number>.svg", pictures.picture, name="map-picture"),
    path("<slug:slug>/<int:number>.png", pictures.link_picture, name="map-png"),
]
