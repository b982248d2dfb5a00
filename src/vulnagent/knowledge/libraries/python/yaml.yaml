library: PyYAML and ruamel.yaml

aliases:
  yaml.{loader,cyaml}: yaml

rows:
  - call: yaml.{load,load_all}
    unless: {1|Loader: {is: "yaml.{,C}{Safe,Base}Loader"}}
    sink: {unsafe-deserialization: 0|stream}
  # The full loader could run code until version 5.4, and still builds Python objects.
  - call: yaml.{unsafe_load,unsafe_load_all,full_load,full_load_all}
    sink: {unsafe-deserialization: 0|stream}
  - call: ["yaml.{,safe_,full_,unsafe_}load{,_all}", "ruamel.yaml.YAML.{load,load_all}"]
    flow: whole
    marks: structured
  - call: yaml.{dump,safe_dump}
    flow: whole
  - call: ruamel.yaml.YAML
    keep: {typ: typ}
  - call: ruamel.yaml.YAML.{load,load_all}
    when: {self#typ: unsafe}
    sink: {unsafe-deserialization: 0|stream}
