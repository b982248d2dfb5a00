library: Django Ninja

extends:
  ninja.Router: ninja.NinjaAPI

styles:
  ninja:
    leading: django.http.HttpRequest
    others: input
    responds: web.<json>

rows:
  - call: ninja.NinjaAPI.{get,post,put,patch,delete}
    route: {style: ninja, path: 0|path, guards: auth}
  - call: ninja.NinjaAPI.api_operation
    route: {style: ninja, methods: 0|methods, path: 1|path, guards: auth}
  - call: ninja.security.{django_auth,HttpBearer,HttpBasicAuth,APIKeyHeader,APIKeyQuery,APIKeyCookie,SessionAuth}
    roles: authenticates
  - call: ninja.errors.HttpError
    roles: rejects
    sink: {response: 1|message}
