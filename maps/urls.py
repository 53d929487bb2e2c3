from django.urls import path

from maps import views

urlpatterns = [path("<slug:slug>/<int:number>.svg", views.picture, name="map-picture")]
