library: Reflection and properties files
language: java

aliases:
  java.lang.reflect.Constructor: java.lang.Class
  org.springframework.core.env.{PropertyResolver,ConfigurableEnvironment}: org.springframework.core.env.Environment

extends:
  java.util.Properties: builtins.dict

rows:
  # A Class keeps the class that it stands for as its owner, and a Method or a Field keeps its name.
  - {call: builtins.<class>, returns: java.lang.Class, keep: {owner: 0}, flow: none}
  - {call: "*.getClass", effect: class, returns: java.lang.Class}
  - {call: [java.lang.Class.forName, java.lang.ClassLoader.loadClass], effect: class, returns: java.lang.Class}
  - call: [java.lang.Class.forName, java.lang.ClassLoader.loadClass]
    sink: {code-injection: 0}
    without: prefixed
    note: input names the class that is loaded
  - {call: "java.lang.Class.{getConstructor,getDeclaredConstructor,asSubclass}", returns: self, flow: none}
  - {call: "java.lang.Class.{getConstructors,getDeclaredConstructors}", returns: list, elements: self, flow: none}
  - {call: java.lang.Class.newInstance, callback: {function: self#owner, arguments: 0+}}
  - {call: java.lang.Class.cast, effect: first}
  - {call: "java.lang.Class.{getName,getSimpleName,getCanonicalName,isInstance}", flow: none}
  - {call: "java.lang.Class.get{,Declared}Method", returns: java.lang.reflect.Method, keep: {name: 0}, flow: none}
  - {call: "java.lang.Class.get{,Declared}Methods", returns: list, elements: java.lang.reflect.Method, flow: none}
  - {call: "java.lang.Class.get{,Declared}Field", returns: java.lang.reflect.Field, keep: {name: 0}, flow: none}
  - {call: "java.lang.Class.get{,Declared}Fields", returns: list, elements: java.lang.reflect.Field, flow: none}
  - {call: java.lang.reflect.Method.invoke, effect: invoke}
  - {call: java.lang.reflect.Field.get, effect: getattr, as: [self, 0, self#name], when: {self#name: {given: true}}}
  - {call: java.lang.reflect.Field.get, effect: getattr, as: [self, 0, self], when: {self#name: {given: false}}}
  - {call: java.lang.reflect.Field.get, effect: getattr, as: [self, self#owner, self#name], when: {0: null}}
  - {call: java.lang.reflect.Field.set, effect: setattr, as: [self, 0, self#name, 1], when: {self#name: {given: true}}}
  - {call: java.lang.reflect.Field.set, effect: setattr, as: [self, 0, self, 1], when: {self#name: {given: false}}}
  - {call: java.lang.reflect.Field.set, effect: setattr, as: [self, self#owner, self#name, 1], when: {0: null}}
  - {call: "java.lang.reflect.{Method,Field}.{getName,setAccessible}", flow: none}

  - {call: [java.lang.Class.getClassLoader, "*.getContextClassLoader"], returns: java.lang.ClassLoader, flow: none}
  - call: java.lang.{Class,ClassLoader}.{getResource,getResourceAsStream,getSystemResourceAsStream}
    sink: {path-traversal: 0}
    keep: {file: 0}
  - {call: [java.io.File, java.nio.file.Path.of], keep: {file: 0}}
  - {call: "java.io.{FileInputStream,FileReader}", keep: {file: 0}, when: {0: {is: str}}}
  - call: ["java.io.{FileInputStream,FileReader,InputStreamReader,BufferedReader,BufferedInputStream}", java.nio.file.Files.newInputStream]
    keep: {file: 0#file}
  - {call: java.util.Properties, flow: none}
  - {call: java.util.Properties.load, set: {file: 0#file}, flow: none}
  - {call: java.util.Properties.setProperty, effect: put}
  - {call: java.util.Properties.getProperty, effect: get, when: {self#file: {given: false}}}
  - {call: "java.util.Properties.{getProperty,get}", effect: setting, as: [self, self#file, 0+], when: {self#file: {given: true}}}
  - {call: java.util.Properties.get, effect: get, when: {self#file: {given: false}}}
  - {call: java.util.ResourceBundle.getBundle, returns: java.util.ResourceBundle, keep: {file: 0}, flow: none}
  - {call: java.util.ResourceBundle.getString, effect: setting, as: [self, self#file, 0]}
  - call: org.springframework.core.env.Environment.{getProperty,getRequiredProperty}
    effect: setting
    as: [self, {constant: application}, 0+]
  - call: org.springframework.beans.factory.annotation.Value.<value>
    effect: setting
    as: [self, {constant: application}, 0]
  - call: org.eclipse.microprofile.config.inject.ConfigProperty.<value>
    effect: setting
    as: [self, {constant: application}, name, defaultValue]
  - {call: builtins.<resource>, effect: setting}
