library: Graphene, Strawberry and Ariadne

styles:
  # Graphene passes the parent value, which stands where the instance would, and then the context.
  graphene:
    leading: graphql.GraphQLResolveInfo
    others: input
    responds: web.<json>
    bases: [graphene.ObjectType, graphene.Mutation, graphene.relay.ClientIDMutation]
    methods: ["resolve_*", mutate, mutate_and_get_payload]
  strawberry:
    others: input
    responds: web.<json>
  ariadne:
    leading: [graphql.<parent>, graphql.GraphQLResolveInfo]
    others: input
    responds: web.<json>

rows:
  - call: strawberry.{field,mutation,subscription}
    route: {style: strawberry, handler: 0|resolver, guards: permission_classes}
  - call: ariadne.{Query,Mutation,Object}Type.{field,set_field}
    route: {style: ariadne, handler: 1|resolver}
  - read: graphql.GraphQLResolveInfo.context.user
    source: identity
  - call: graphql_jwt.decorators.login_required
    roles: authenticates
  - call: graphql_jwt.decorators.{permission_required,staff_member_required,superuser_required,user_passes_test}
    roles: authorises
  - call: graphql.GraphQLError
    roles: rejects
    sink: {response: 0|message}
