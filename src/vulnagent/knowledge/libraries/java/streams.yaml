library: Streams, Optional and futures
language: java

# Each of these holds some values, as a list does.
aliases:
  java.util.stream.{Stream,IntStream}: builtins.generator
  reactor.core.publisher.{Mono,Flux}: builtins.generator
  java.util.concurrent.{Future,CompletableFuture,CompletionStage}: java.util.Optional
  java.util.concurrent.atomic.AtomicReference: java.util.Optional
  java.lang.{ThreadLocal,InheritableThreadLocal,ref.WeakReference,ref.SoftReference}: java.util.Optional
  java.util.concurrent.{Executor,ScheduledExecutorService}: java.util.concurrent.ExecutorService

extends:
  java.util.Optional: builtins.list

rows:
  - {call: "builtins.list.{stream,parallelStream}", effect: list, flow_from: self}
  - {call: "builtins.generator.{of,just}", effect: listed}
  - {call: "builtins.generator.concat", effect: list, flow_from: [0, 1]}
  - {call: "builtins.list.{sorted,distinct,limit,skip,parallel,boxed,toList,collect}", effect: list, flow_from: self}
  - {call: builtins.list.collect, when: {0: {is: java.util.stream.<joining>}}, effect: join, as: ["0#separator", self]}
  - {call: builtins.list.collect, when: {0: {is: java.util.stream.<mapping>}}, effect: text, as: [self, self]}
  - {call: java.util.stream.Collectors.joining, returns: java.util.stream.<joining>, keep: {separator: self}, flow: none}
  - {call: "java.util.stream.Collectors.{toMap,groupingBy}", returns: java.util.stream.<mapping>, flow: none}
  - {call: builtins.list.filter, effect: filter, as: [self, 0, self]}
  - call: builtins.list.{map,mapToObj,mapToInt,mapToLong,thenApply,thenApplyAsync}
    callback: {function: 0, each: self}
  - {call: "builtins.list.{flatMap,thenCompose}", callback: {function: 0, each: self}, effect: element}
  - {call: "builtins.list.{ifPresent,ifPresentOrElse,forEachOrdered,thenAccept,subscribe}", callback: {function: 0, each: self}, flow: none}
  - {call: builtins.list.allMatch, callback: {function: 0, each: self}, effect: all}
  - {call: builtins.list.anyMatch, callback: {function: 0, each: self}, effect: any}
  - {call: "builtins.list.{findFirst,findAny,min,max}", effect: list, flow_from: self}
  - {call: builtins.list.reduce, effect: list, flow_from: [self, 0]}
  - {call: "builtins.list.{count,isPresent}", flow: none}
  - {call: "java.util.Optional{,.of,.ofNullable,.completedFuture,.empty}", effect: listed, returns: java.util.Optional}
  - {call: "{java.util.Optional.get,java.util.Optional.join,builtins.list.orElseThrow,builtins.list.block}", effect: element, as: self}
  - {call: builtins.list.orElse, effect: element, as: [self, self, 0]}
  - {call: builtins.list.orElseGet, effect: element, as: [self, self, "0[()]"]}
  - {call: java.util.Optional.withInitial, callback: {function: 0}, effect: listed, returns: java.util.Optional}
  - {call: "java.util.Optional.{set,complete}", effect: append}
  - {call: java.util.Optional.isEmpty, flow: none}
  - call: [java.util.Optional.supplyAsync, java.util.Optional.runAsync, "java.util.concurrent.ExecutorService.{submit,execute,schedule}"]
    callback: {function: 0}
    effect: listed
    returns: java.util.Optional
    roles: spawns
  - call: java.util.concurrent.Executors.new{FixedThreadPool,CachedThreadPool,SingleThreadExecutor,ScheduledThreadPool}
    returns: java.util.concurrent.ExecutorService
  - {call: "java.util.concurrent.locks.{Lock,ReentrantLock}.{lock,tryLock}", roles: locks}
