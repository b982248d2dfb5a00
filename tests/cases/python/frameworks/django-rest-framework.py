import os
import shlex

from rest_framework import serializers, viewsets
from rest_framework.decorators import action, api_view
from rest_framework.response import Response
from rest_framework.views import APIView


class JobSerializer(serializers.Serializer):
    name = serializers.CharField()
    copies = serializers.IntegerField()


@api_view(["GET"])
def lookup(request):
    os.system("host " + request.query_params["name"])  # finds: command-injection
    return Response({"name": request.query_params["name"]})  # safe: xss


class Jobs(APIView):
    def post(self, request):
        os.system("lp " + request.data["name"])  # finds: command-injection
        job = JobSerializer(data=request.data)
        job.is_valid(raise_exception=True)
        os.system(f"lp {job.validated_data['name']}")  # finds: command-injection
        os.system(f"lp -n {job.validated_data['copies']}")  # safe: command-injection
        return Response("ok")


class Printers(viewsets.ViewSet):
    def retrieve(self, request, pk=None):
        os.system("lpq -P " + pk)  # finds: command-injection
        return Response("ok")

    @action(detail=False, methods=["post"])
    def pause(self, request):
        os.system("cupsdisable " + request.data["name"])  # finds: command-injection
        os.system("cupsdisable " + shlex.quote(request.data["name"]))  # safe: command-injection
        return Response("ok")
