import os

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin, PermissionRequiredMixin
from django.contrib.auth.models import User
from django.db import models
from django.urls import path
from django.views.generic import DeleteView, FormView, UpdateView
from rest_framework import routers, serializers, viewsets
from rest_framework.permissions import IsAdminUser, IsAuthenticated


class Diary(models.Model):
    owner = models.ForeignKey(User, on_delete=models.CASCADE)


class Burn(LoginRequiredMixin, DeleteView):  # finds: idor
    model = Diary


class BurnOwn(LoginRequiredMixin, DeleteView):  # safe: idor
    model = Diary

    def get_queryset(self):
        return Diary.objects.filter(owner=self.request.user)


class Moderate(PermissionRequiredMixin, UpdateView):  # safe: idor
    model = Diary


class Diaries(viewsets.ModelViewSet):  # finds: idor
    queryset = Diary.objects.all()
    permission_classes = [IsAuthenticated]


class WholeUser(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = "__all__"  # safe: mass-assignment


class Users(viewsets.ModelViewSet):
    queryset = User.objects.all()
    serializer_class = WholeUser
    permission_classes = [IsAdminUser]


class AccountForm(forms.ModelForm):
    class Meta:
        model = User
        fields = "__all__"  # finds: mass-assignment


class DiaryForm(forms.ModelForm):
    class Meta:
        model = Diary
        fields = "__all__"  # safe: mass-assignment


@login_required
def edit(request):
    AccountForm(request.POST, instance=request.user).save()
    DiaryForm(request.POST).save()


@login_required
def change_password(request):
    user = User.objects.get(username=request.POST["username"])  # finds: idor
    user.set_password(request.POST["password"])
    user.save()


@login_required
def change_own_password(request):
    user = User.objects.get(username=request.user.username)  # safe: idor
    user.set_password(request.POST["password"])
    user.save()


class Print(LoginRequiredMixin, FormView):
    def form_valid(self, form):
        os.system("lp -d " + form.cleaned_data["printer"])  # finds: command-injection


router = routers.DefaultRouter()
router.register("diaries", Diaries)
router.register("users", Users)
urlpatterns = [
    path("burn/<int:pk>", Burn.as_view()),
    path("burn-own/<int:pk>", BurnOwn.as_view()),
    path("moderate/<int:pk>", Moderate.as_view()),
    path("print", Print.as_view()),
    path("edit", edit),
    path("password", change_password),
    path("own-password", change_own_password),
]
