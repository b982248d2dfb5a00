from django.db import connection
from rest_framework.permissions import IsAuthenticated
from rest_framework.views import APIView


class Clearing:
    def delete(self, request):  # safe: missing-auth-check
        connection.cursor().execute("DELETE FROM fees")


class ClearingView(Clearing, APIView):
    pass


class Fees(Clearing, APIView):
    permission_classes = [IsAuthenticated]


class Courts(APIView):
    def delete(self, request):  # finds: missing-auth-check
        connection.cursor().execute("DELETE FROM courts")
