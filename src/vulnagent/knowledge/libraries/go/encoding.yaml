library: encoding/json and the other encodings
language: go

aliases:
  "{encoding/json,github.com/goccy/go-json,github.com/json-iterator/go,github.com/bytedance/sonic}": json
  "{encoding/xml,encoding/gob,gopkg.in/yaml.v2,gopkg.in/yaml.v3,sigs.k8s.io/yaml,github.com/goccy/go-yaml}": json
  "{github.com/BurntSushi/toml,github.com/pelletier/go-toml/v2,google.golang.org/protobuf/proto}": json
  encoding/{base64,base32}: base64
  base64.{StdEncoding,URLEncoding,RawStdEncoding,RawURLEncoding}: base64.Encoding
  encoding/hex: hex

rows:
  # They all fill in what the program declares, and make no object of a type that the data names.
  - {call: json.Unmarshal, effect: fill, into: 1, flow: part, flow_from: 0, marks: [structured, decoded]}
  - {call: json.NewDecoder, flow: whole, returns: json.Decoder}
  - {call: json.Decoder.Decode, effect: fill, into: 0, flow: part, flow_from: self, marks: [structured, decoded]}
  - {call: "json.Marshal{,Indent}", flow: whole, flow_from: 0, sanitises: xss, note: its encoding escapes `<` and `>`}
  - {call: json.NewEncoder, returns: json.Encoder, keep: {writer: 0}, flow: none}
  - {call: json.Encoder.Encode, when: {self#writer: {is: http.ResponseWriter}}, sink: {response: 0}}
  - {call: json.Encoder.Encode, flow: none}
  - {call: github.com/mitchellh/mapstructure.Decode, effect: fill, into: 1, flow: part, flow_from: 0}
  - {call: "github.com/gorilla/schema.{NewDecoder,Decoder}.Decode", effect: fill, into: 0, flow: part, flow_from: 1}
  - {call: ["github.com/tidwall/gjson.{Get,GetBytes,Parse,ParseBytes}", encoding/csv.NewReader], flow: part, flow_from: 0}

  - {call: [base64.Encoding.DecodeString, hex.DecodeString], flow: whole, flow_from: 0, marks: decoded}
  - {call: [base64.Encoding.EncodeToString, hex.EncodeToString], flow: whole, flow_from: 0, sanitises: all}

  # Whichever message it came in, its sender chose the name of an attachment.
  - {call: mime.ParseMediaType, flow: part, returns: "mime.<type>"}
  - {read: "mime.<type>.<1>", flow: part, returns: "mime.<parameters>"}
  - {call: "mime.<parameters>.[]", flow: part, flow_from: self}
  - {call: "mime.<parameters>.[]", when: {0: filename}, source: remote}
