library: Django

aliases:
  django.conf.urls.url: django.urls.re_path
  django.conf.urls.re_path: django.urls.re_path
  django.urls.conf: django.urls
  django.core.urlresolvers: django.urls
  django.http.request: django.http
  django.http.response: django.http
  django.core.handlers.wsgi.WSGIRequest: django.http.HttpRequest
  django.core.handlers.asgi.ASGIRequest: django.http.HttpRequest
  django.shortcuts.HttpResponse: django.http.HttpResponse
  django.shortcuts.HttpResponseRedirect: django.http.HttpResponseRedirect
  django.shortcuts.reverse: django.urls.reverse
  django.views.generic.base: django.views.generic
  django.views.generic.edit: django.views.generic
  django.views.generic.list: django.views.generic
  django.views.generic.detail: django.views.generic
  django.views.generic.View: django.views.View
  django.forms.forms: django.forms
  django.forms.models: django.forms

extends:
  django.http.HttpResponse: [web.Response, web.Headers]
  django.views.generic.TemplateView: django.views.View
  django.views.generic.RedirectView: django.views.View
  django.views.generic.ListView: django.views.View
  django.views.generic.DetailView: django.views.View
  django.views.generic.FormView: django.views.View
  django.views.generic.CreateView: django.views.View
  django.views.generic.UpdateView: django.views.View
  django.views.generic.DeleteView: django.views.View
  django.forms.ModelForm: django.forms.Form

styles:
  django:
    leading: django.http.HttpRequest
    others: path
    bases:
      - django.views.View
      - django.views.generic.{Template,Redirect,List,Detail,Form,Create,Update,Delete}View
    methods: [get, post, put, patch, delete, dispatch]
  django-generic:
    bases: django.views.generic.{Template,Redirect,List,Detail,Form,Create,Update,Delete}View
    methods: [get_context_data, get_queryset, get_object, get_initial]
    template: &page-of-class {name: template_name, variables: get_context_data}
  django-form:
    leading: django.forms.Form
    bases: django.views.generic.{Form,Create,Update,Delete}View
    methods: [form_valid, form_invalid]
    template: *page-of-class
  # Helpers take the request first too, so only a route makes the other parameters input.
  django-unrouted:
    leading: django.http.HttpRequest
    signature: request|req
    imports: django

settings:
  - names: CSRF_COOKIE_SECURE
    value: false
    misuse: cookie-not-secure
    note: the CSRF cookie lacks the Secure flag
  - names: [CORS_ALLOW_ALL_ORIGINS, CORS_ORIGIN_ALLOW_ALL]
    value: true
    misuse: permissive-cors
    note: every origin may read the responses

rows:
  - call: django.urls.{path,re_path}
    route: {style: django, handler: 1|view, path: 0|route|regex}
  - call: django.views.View.as_view
    returns: owner
  - read: django.views.View.request
    returns: django.http.HttpRequest
  - read: django.views.View.{args,kwargs}
    source: remote
  - call: django.views.View.get_form
    returns: django.forms.Form
  - call: django.views.decorators.csrf.csrf_exempt
    roles: csrf-exempt
    effect: first

  - read: django.http.HttpRequest.{GET,POST,REQUEST,FILES,body,headers,content_params}
    source: remote
  # The path has matched one of the application's own routes.
  - read: django.http.HttpRequest.{path,path_info}
    source: remote
    sanitises: open-redirect
  - read: django.http.HttpRequest.resolver_match.{args,kwargs}
    source: remote
  - read: django.http.HttpRequest.COOKIES
    source: remote
    marks: cookie
  - call: django.http.HttpRequest.{read,readline,readlines}
    source: remote
  - call: django.http.HttpRequest.{get_full_path,get_full_path_info}
    source: remote
    marks: prefixed
    sanitises: open-redirect
  - call: django.http.HttpRequest.get_signed_cookie
    source: identity
  - read: django.http.HttpRequest.META
    returns: wsgi.Environ
  - read: django.http.HttpRequest.session
    source: identity
    returns: web.Session
  - read: django.http.HttpRequest.user
    source: identity
    returns: django.contrib.auth.models.User
  - call: [django.http.HttpRequest.auser, django.contrib.auth.get_user]
    source: identity
    returns: django.contrib.auth.models.User

  - read: django.forms.Form.data
    source: remote
  - read: django.forms.Form.cleaned_data
    source: remote
    sanitises: mass-assignment
  - call: django.forms.{Integer,Float,Decimal,Boolean,Date,DateTime,Time,UUID,Slug,Choice,TypedChoice,ModelChoice}Field
    sanitises: all
  - call: django.forms.Form{,.is_valid}
    flow: none
  - call: django.forms.ModelForm.save
    roles: writes
    source: stored

  - call: &page
      - django.http.{HttpResponse,StreamingHttpResponse}
      - django.http.HttpResponse{BadRequest,Forbidden,NotFound,Gone,ServerError}
    returns: django.http.HttpResponse
    sink: {response: 0|content|streaming_content}
  - call: *page
    unless:
      1|content_type: &not-html {matches: "^(?!.*(html|svg))"}
      headers[Content-Type]: *not-html
    sink: {xss: 0|content|streaming_content}
  - call: django.http.HttpResponse
    keep: {content_type: 1|content_type}
  - call: django.http.HttpResponse.{write,writelines,content=}
    unless: {self#content_type: *not-html}
    sink: {xss: 0}
  - call: django.http.JsonResponse
    returns: django.http.HttpResponse
    sink: {response: 0|data}
  - call: django.http.FileResponse
    returns: django.http.HttpResponse
    flow: none
  - call: django.http.HttpResponse{Redirect,PermanentRedirect}
    returns: django.http.HttpResponse
    sink: {open-redirect: 0|redirect_to}
  - call: django.shortcuts.redirect
    returns: django.http.HttpResponse
    sink: {open-redirect: "0|to[top]"}
  - call:
      - django.http.{Http404,HttpResponseForbidden,HttpResponseBadRequest,HttpResponseNotFound}
      - django.http.HttpResponseNotAllowed
      - django.core.exceptions.{PermissionDenied,SuspiciousOperation,BadRequest}
    roles: rejects
  - call: django.http.{HttpResponse,JsonResponse}
    when: {status: [401, 403]}
    roles: rejects
  - call: django.contrib.messages.{debug,info,success,warning,error}
    sink: {response: 1|message}

  - call: django.urls.{reverse,reverse_lazy}
    flow: none
  - call: django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}
    guard: {of: 0|url, clears: open-redirect}
    flow: none
  - call: [django.utils.text.slugify, django.template.defaultfilters.slugify, django.utils.text.get_valid_filename]
    sanitises: all
  - call: django.core.validators.{validate_slug,validate_integer,validate_ipv4_address,validate_ipv46_address}
    guard: {passes: returns}
  - call: django.utils.encoding.{force_str,force_text,force_bytes,smart_str,smart_text,smart_bytes}
    flow: whole
  - call: django.core.cache.cache.{get,set,add,delete,get_or_set,touch,incr,has_key}
    roles: harmless
    flow: none

  # Storage classes keep names inside their folder. The folder itself is not checked.
  - call: django.core.files.storage.FileSystemStorage
    sink: {path-traversal: 0|location}
  - call: django.core.files.storage.{default_storage,FileSystemStorage}.{save,open,path,url,get_available_name}
    sanitises: path-traversal
  - call: django.utils._os.safe_join
    sanitises: path-traversal
  - call: django.views.static.serve
    sink: {path-traversal: 2|document_root}
