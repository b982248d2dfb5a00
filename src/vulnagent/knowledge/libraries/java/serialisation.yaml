library: Jackson, Gson, SnakeYAML, XStream and other object readers
language: java

aliases:
  org.codehaus.jackson.map: com.fasterxml.jackson.databind
  com.fasterxml.jackson.{databind.json.JsonMapper,dataformat.xml.XmlMapper}: com.fasterxml.jackson.databind.ObjectMapper
  com.alibaba.fastjson.JSONObject: com.alibaba.fastjson.JSON
  org.json.{,simple.}JSONObject: net.sf.json.JSONObject

rows:
  - call: &decode
      - com.fasterxml.jackson.databind.ObjectMapper.{readValue,convertValue,treeToValue,readTree}
      - com.google.gson.Gson.fromJson
      - com.alibaba.fastjson{,2}.JSON.{parse,parseObject}
    keep: {owner: "1#owner"}
    returns: owner
    flow: part
    flow_from: 0
    marks: decoded
  - call: com.fasterxml.jackson.databind.ObjectMapper.{enableDefaultTyping,enableDefaultTypingAsProperty}
    set: {polymorphic: self}
  - call: com.fasterxml.jackson.databind.ObjectMapper.activateDefaultTyping
    when: {0: {is: "com.fasterxml.jackson.databind.jsontype.impl.LaissezFaireSubTypeValidator*"}}
    set: {polymorphic: 0}
  - call: com.fasterxml.jackson.databind.ObjectMapper.readValue
    when: {self#polymorphic: {given: true}}
    sink: {unsafe-deserialization: 0}
  # Without a class to read into, the text's own `@type` picks one.
  - call: com.alibaba.fastjson.JSON.{parse,parseObject}
    unless: {1#owner: {given: true}}
    sink: {unsafe-deserialization: 0}
  - call:
      - com.fasterxml.jackson.databind.{ObjectMapper,ObjectWriter}.{writeValueAsString,writeValueAsBytes}
      - com.google.gson.Gson.toJson
      - com.alibaba.fastjson{,2}.JSON.toJSONString
    flow: whole
    flow_from: 0
    returns: str
    sanitises: nosql-injection
  - {call: com.google.gson.Gson.toJson, sanitises: xss}
  - {call: com.fasterxml.jackson.databind.ObjectMapper.writeValue, when: {0: {is: javax.servlet.<body>}}, sink: {response: 1}}
  - {call: net.sf.json.JSONObject, flow: whole}
  - {call: "net.sf.json.JSONObject.{get,getString,optString,getJSONObject,getJSONArray}", effect: get}
  - {call: "net.sf.json.JSONObject.{getInt,optInt,getLong,getBoolean,getDouble}", sanitises: all}
  - {call: net.sf.json.JSONObject.put, effect: put}

  - {call: org.yaml.snakeyaml.Yaml, keep: {constructor: 0}, flow: none}
  - call: org.yaml.snakeyaml.Yaml.{load,loadAll,loadAs}
    unless: {self#constructor: {is: [project, "org.yaml.snakeyaml.{constructor.SafeConstructor,LoaderOptions}"]}}
    sink: {unsafe-deserialization: 0}
  - {call: "org.yaml.snakeyaml.Yaml.{load,loadAll,loadAs}", flow: part, flow_from: 0}
  - {call: "org.yaml.snakeyaml.{constructor.SafeConstructor,LoaderOptions}", flow: none}
  - {call: "com.thoughtworks.xstream.XStream.{allowTypes,allowTypesByWildcard,allowTypeHierarchy}", set: {limited: 0}}
  - call: com.thoughtworks.xstream.XStream.addPermission
    unless: {0: {is: "com.thoughtworks.xstream.security.AnyTypePermission*"}}
    set: {limited: 0}
  - call: com.thoughtworks.xstream.XStream.{fromXML,unmarshal}
    unless: {self#limited: {given: true}}
    sink: {unsafe-deserialization: 0}
  - call:
      - org.apache.commons.lang3.SerializationUtils.deserialize
      - org.springframework.util.SerializationUtils.deserialize
      - com.esotericsoftware.kryo.Kryo.readClassAndObject
      - com.cedarsoftware.util.io.JsonReader.jsonToJava
      - com.caucho.hessian.io.{HessianInput,Hessian2Input}
      - com.esotericsoftware.yamlbeans.YamlReader
      - cn.hutool.core.util.ObjectUtil.deserialize
    sink: {unsafe-deserialization: 0}
  - call: org.apache.commons.beanutils.BeanUtils.populate
    sink: {mass-assignment: "1[keys]"}
    effect: absorb
    into: 0
    flow_from: 1
  - {call: "org.apache.commons.beanutils.{BeanUtils,PropertyUtils}.setProperty", sink: {mass-assignment: 1}}
  - call: [org.springframework.beans.BeanUtils.copyProperties, cn.hutool.core.bean.BeanUtil.copyProperties]
    effect: fill
    into: 1
    flow: part
    flow_from: 0
    sanitises: mass-assignment
  - {call: "org.apache.commons.beanutils.{BeanUtils,PropertyUtils}.copyProperties", effect: fill, into: 0, flow: part, flow_from: 1}
  - {call: org.modelmapper.ModelMapper.map, keep: {owner: "1#owner"}, returns: owner, flow: part, flow_from: 0, sanitises: mass-assignment}
  - {call: org.mapstruct.Mapper.<map>, flow: part, returns: "*", sanitises: mass-assignment}
