library: json

aliases:
  "{simplejson,ujson,orjson,rapidjson}": json

rows:
  - call: [json.loads, json.load, json.JSONDecoder.decode, ast.literal_eval, tomllib.loads, msgpack.unpackb]
    flow: whole
    flow_from: 0|s|fp
    marks: structured
  - call: json.dumps
    flow: whole
    flow_from: 0|obj
  - {call: json.dump, effect: absorb, into: 1|fp, flow_from: 0|obj}
