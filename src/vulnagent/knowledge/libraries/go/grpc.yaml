library: gRPC
language: go

styles:
  grpc:
    leading: [context.Context, input]

rows:
  # The front end passes it each method of a service.
  - {call: "builtins.<procedure>", route: {style: grpc, handler: 0}}
  - {call: "google.golang.org/grpc.{Dial,NewClient}", sink: {ssrf: 0}}
  - {call: google.golang.org/grpc/metadata.FromIncomingContext, source: remote}
