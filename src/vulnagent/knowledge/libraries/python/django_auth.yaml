library: Django authentication and signing

extends:
  django.contrib.auth.models.User: django.contrib.auth.models.AbstractUser
  django.contrib.auth.models.AbstractUser: django.contrib.auth.models.AbstractBaseUser
  django.contrib.auth.models.AbstractBaseUser: django.db.models.Model
  django.contrib.auth.models.Group: django.db.models.Model
  django.core.signing.TimestampSigner: django.core.signing.Signer

aliases:
  django.contrib.auth.base_user: django.contrib.auth.models

rows:
  - call: [django.contrib.auth.decorators.login_required, django.contrib.auth.mixins.LoginRequiredMixin]
    roles: authenticates
  - call:
      - django.contrib.auth.decorators.{permission_required,user_passes_test}
      - django.contrib.auth.mixins.{PermissionRequiredMixin,UserPassesTestMixin}
      - django.contrib.admin.views.decorators.staff_member_required
      - django.contrib.admin.{site,AdminSite}.admin_view
    roles: authorises
  - call: django.contrib.auth.decorators.login_not_required
    roles: public
  - call: django.contrib.auth.get_user_model
    returns: django.contrib.auth.models.User
  - call: django.contrib.auth.{authenticate,aauthenticate}
    roles: verifies
    source: identity
    returns: django.contrib.auth.models.User
  - call:
      - django.contrib.auth.hashers.check_password
      - django.contrib.auth.models.AbstractBaseUser.check_password
      - django.contrib.auth.tokens.{default_token_generator,PasswordResetTokenGenerator}.check_token
      - django.utils.crypto.constant_time_compare
    roles: verifies
    flow: none
  - call: [django.contrib.auth.hashers.make_password, django.contrib.auth.models.AbstractBaseUser.set_password]
    sink: {hardcoded-credential: 0|password|raw_password}
  - call: django.db.models.QuerySet.{create_user,create_superuser}
    sink: {hardcoded-credential: 2|password, mass-assignment: "..."}
    roles: writes
    returns: owner
  - call: django.utils.crypto.{get_random_string,salted_hmac,pbkdf2}
    flow: none

  - call: [django.core.signing.loads, "django.core.signing.Signer.{unsign,unsign_object}"]
    roles: verifies
    source: identity
  - call: django.core.signing.{dumps,loads,Signer,TimestampSigner}
    sink: {hardcoded-credential: key}
