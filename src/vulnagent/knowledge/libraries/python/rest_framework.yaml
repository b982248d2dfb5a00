library: Django REST framework

aliases:
  rest_framework.routers.DefaultRouter: rest_framework.routers.SimpleRouter
  rest_framework.generics.get_object_or_404: django.shortcuts.get_object_or_404

extends:
  rest_framework.request.Request: django.http.HttpRequest
  rest_framework.response.Response: django.http.HttpResponse
  rest_framework.serializers.ModelSerializer: rest_framework.serializers.Serializer
  rest_framework.serializers.HyperlinkedModelSerializer: rest_framework.serializers.Serializer
  rest_framework.viewsets.ViewSet: rest_framework.views.APIView
  rest_framework.viewsets.GenericViewSet: rest_framework.views.APIView
  rest_framework.viewsets.ModelViewSet: rest_framework.views.APIView
  rest_framework.viewsets.ReadOnlyModelViewSet: rest_framework.views.APIView
  rest_framework.generics.GenericAPIView: rest_framework.views.APIView
  rest_framework.generics.CreateAPIView: rest_framework.views.APIView
  rest_framework.generics.ListAPIView: rest_framework.views.APIView
  rest_framework.generics.RetrieveAPIView: rest_framework.views.APIView
  rest_framework.generics.UpdateAPIView: rest_framework.views.APIView
  rest_framework.generics.DestroyAPIView: rest_framework.views.APIView
  rest_framework.generics.ListCreateAPIView: rest_framework.views.APIView
  rest_framework.generics.RetrieveUpdateAPIView: rest_framework.views.APIView
  rest_framework.generics.RetrieveDestroyAPIView: rest_framework.views.APIView
  rest_framework.generics.RetrieveUpdateDestroyAPIView: rest_framework.views.APIView

styles:
  rest-framework:
    leading: rest_framework.request.Request
    others: input
    bases:
      - rest_framework.views.APIView
      - rest_framework.viewsets.{ViewSet,GenericViewSet,ModelViewSet,ReadOnlyModelViewSet}
      - rest_framework.generics.{Generic,Create,List,Retrieve,Update,Destroy,ListCreate}APIView
      - rest_framework.generics.{RetrieveUpdate,RetrieveDestroy,RetrieveUpdateDestroy}APIView
    methods: [get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy]

rows:
  - call: rest_framework.decorators.api_view
    route: {style: rest-framework, methods: 0|http_method_names}
  - call: rest_framework.decorators.action
    route: {style: rest-framework, methods: 0|methods, guards: permission_classes}
  - call: rest_framework.routers.SimpleRouter.register
    route: {style: rest-framework, handler: 1|viewset}
  - call: rest_framework.views.APIView.as_view
    returns: owner
  - read: rest_framework.views.APIView.request
    returns: rest_framework.request.Request
  - read: rest_framework.views.APIView.{args,kwargs}
    source: remote

  # A view that Django's URL table registers is handed this request too.
  - read: django.http.HttpRequest.data
    source: remote
    marks: structured
  - read: django.http.HttpRequest.{query_params,stream}
    source: remote
  - read: django.http.HttpRequest.auth
    source: identity
  - call: rest_framework.views.APIView.get_serializer
    returns: rest_framework.serializers.Serializer
  - read: rest_framework.serializers.Serializer.initial_data
    source: remote
  - read: rest_framework.serializers.Serializer.validated_data
    source: remote
    sanitises: mass-assignment
  - call: rest_framework.serializers.Serializer.is_valid
    flow: none
  - call: rest_framework.serializers.Serializer.save
    roles: writes
    source: stored
  - call: rest_framework.views.APIView.get_object
    source: stored
  - call: rest_framework.response.Response
    sink: {response: 0|data}

  - call: rest_framework.permissions.{IsAuthenticated,IsAuthenticatedOrReadOnly}
    roles: authenticates
  - call:
      - rest_framework.permissions.{IsAdminUser,DjangoModelPermissions,DjangoObjectPermissions,BasePermission}
      - rest_framework.views.APIView.{check_permissions,check_object_permissions}
    roles: authorises
  - call: rest_framework.permissions.AllowAny
    roles: public
  - call: rest_framework.exceptions.{PermissionDenied,NotAuthenticated,AuthenticationFailed,NotFound,ValidationError}
    roles: rejects
    sink: {response: 0|detail}
  - call: rest_framework.serializers.{Integer,Float,Decimal,Boolean,Date,DateTime,Time,UUID,Slug,Choice}Field
    sanitises: all
