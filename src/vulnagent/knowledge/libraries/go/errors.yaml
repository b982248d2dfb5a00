library: errors and pkg/errors
language: go

aliases:
  "{github.com/pkg/errors,golang.org/x/xerrors,github.com/cockroachdb/errors}": errors

rows:
  # An error is its text, which is never empty, so it is told apart from nil.
  - call: ["errors.{New,Newf,Errorf,Wrap,Wrapf,WithMessage,WithMessagef}", fmt.Errorf, "google.golang.org/grpc/status.Error{,f}"]
    flow: part
    starts: "error: "
  - {call: "errors.{WithStack,Unwrap,Cause}", effect: first}
  - {call: errors.Is, flow: none}
  - {call: errors.As, flow: none}
