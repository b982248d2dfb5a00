from django.contrib.auth.models import User
from rest_framework import serializers


class WholeUser(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = "__all__"  # misses: mass-assignment


class NamedUser(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["username", "email"]  # safe: mass-assignment


class LockedUser(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = "__all__"  # safe: mass-assignment
        read_only_fields = ["is_staff", "is_superuser", "groups", "user_permissions"]
