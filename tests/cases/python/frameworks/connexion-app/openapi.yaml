openapi: 3.0.3
info: {title: Printing, version: "1"}
paths:
  /queues/{queue}:
    parameters:
      - {name: queue, in: path, required: true, schema: {type: string}}
    get:
      operationId: printing.show
      responses: {"200": {description: The queue}}
    post:
      operationId: printing.submit
      requestBody:
        content: {application/json: {schema: {type: object}}}
      responses: {"200": {description: Accepted}}
