from django.db import connection, models
from django.db.models.expressions import RawSQL
from django.http import HttpResponse
from django.urls import path


class Book(models.Model):
    title = models.TextField()


def search(request):
    title = request.GET["title"]
    Book.objects.filter(title__icontains=title)  # safe: sql-injection
    Book.objects.raw(f"SELECT * FROM book WHERE title = '{title}'")  # finds: sql-injection
    Book.objects.raw("SELECT * FROM book WHERE title = %s", [title])  # safe: sql-injection
    Book.objects.all().extra(where=[f"title = '{title}'"])  # finds: sql-injection
    Book.objects.all().extra(where=["title = %s"], params=[title])  # safe: sql-injection
    Book.objects.annotate(same=RawSQL(f"title = '{title}'", []))  # finds: sql-injection
    Book.objects.annotate(same=RawSQL("title = %s", [title]))  # safe: sql-injection
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM book WHERE title = '%s'" % title)  # finds: sql-injection
        cursor.execute("SELECT * FROM book WHERE title = %s", [title])  # safe: sql-injection
    return HttpResponse("ok")


urlpatterns = [path("search", search)]
