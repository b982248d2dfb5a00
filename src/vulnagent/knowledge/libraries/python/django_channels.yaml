library: Django Channels

aliases:
  channels.generic.websocket.AsyncWebsocketConsumer: channels.generic.websocket.WebsocketConsumer
  channels.generic.websocket.JsonWebsocketConsumer: channels.generic.websocket.WebsocketConsumer
  channels.generic.websocket.AsyncJsonWebsocketConsumer: channels.generic.websocket.WebsocketConsumer

styles:
  channels:
    others: input
    bases: channels.generic.websocket.WebsocketConsumer
    methods: [receive, receive_json]

rows:
  - call: channels.generic.websocket.WebsocketConsumer.scope.{[],get}
    when: {0: [url_route, query_string, headers, path, cookies]}
    source: remote
  - call: channels.generic.websocket.WebsocketConsumer.scope.{[],get}
    when: {0: [user, session]}
    source: identity
  - call: channels.generic.websocket.WebsocketConsumer.{send,send_json}
    sink: {response: "*"}
  - call: [channels.db.database_sync_to_async, "asgiref.sync.{sync_to_async,async_to_sync}"]
    when: {0: {given: true}}
    effect: first
