library: AWS Lambda and boto3

styles:
  aws-lambda:
    leading: [input, aws.<context>]
    signature: [event, context|_context|ctx|_]
    responds: aws.<return>

rows:
  - call: aws.<return>
    sink: {response: "0[body]"}
  - call: aws.<return>
    when: {"0[headers][Content-Type]": {matches: html}}
    sink: {xss: "0[body]"}
  - call: aws.<return>
    sink: {open-redirect: "0[headers][Location]"}
  - call: &client boto3.{client,resource,Session,session.Session,Session.client,Session.resource}
    sink: {hardcoded-credential: aws_secret_access_key, ssrf: endpoint_url}
  - call: *client
    when: {verify: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: boto3.client.download_file
    sink: {path-traversal: 2|Filename}
  - call: boto3.client.upload_file
    sink: {path-traversal: 0|Filename}
