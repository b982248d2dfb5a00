from django.urls import path, re_path

from . import views

urlpatterns = [
    path("tools/<str:name>/<int:count>/<slug:label>", views.tool),
    re_path(r"^years/(?P<year>[0-9]{4})/(?P<rest>.+)$", views.archive),
    path("hello", views.hello),
    path("hello-escaped", views.hello_escaped),
    path("onward", views.onward),
    path("onward-checked", views.onward_checked),
    path("order", views.order),
    path("print/<queue>", views.PrintView.as_view()),
]
