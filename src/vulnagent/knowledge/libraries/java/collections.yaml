library: java.util
language: java

aliases:
  java.lang.Iterable: builtins.list
  java.util.{Collection,List,ArrayList,LinkedList,Vector,Queue,Deque,ArrayDeque,AbstractList}: builtins.list
  java.util.{Iterator,ListIterator,Enumeration}: builtins.list
  java.util.concurrent.{CopyOnWriteArrayList,ConcurrentLinkedQueue,ConcurrentLinkedDeque}: builtins.list
  java.util.concurrent.{,Linked,Array}BlockingQueue: builtins.list
  java.util.{Set,HashSet,LinkedHashSet,TreeSet,SortedSet,NavigableSet,PriorityQueue,EnumSet}: builtins.set
  java.util.{Map,HashMap,LinkedHashMap,TreeMap,SortedMap,NavigableMap,Hashtable,Dictionary}: builtins.dict
  java.util.{WeakHashMap,IdentityHashMap,EnumMap,AbstractMap}: builtins.dict
  java.util.concurrent.{ConcurrentMap,ConcurrentHashMap,ConcurrentSkipListMap}: builtins.dict
  java.util.Map.{Entry,SimpleEntry,SimpleImmutableEntry}: builtins.tuple
  com.google.common.collect.ImmutableList: builtins.list
  com.google.common.collect.ImmutableSet: builtins.set
  com.google.common.collect.ImmutableMap: builtins.dict
  org.springframework.util.{MultiValueMap,LinkedMultiValueMap}: builtins.dict
  javax.ws.rs.core.MultivaluedMap: builtins.dict

extends:
  builtins.{tuple,set,generator}: builtins.list
  java.util.Stack: builtins.list

rows:
  - {call: builtins.list, effect: list, flow: whole, when: {0: {is: int}}, as: self}
  - {call: builtins.list, effect: list, flow: whole, unless: {0: {is: int}}}
  - {call: builtins.set, effect: list, flow: whole, returns: set, when: {0: {is: int}}, as: self}
  - {call: builtins.set, effect: list, flow: whole, returns: set, unless: {0: {is: int}}}
  - {call: builtins.dict, effect: map, when: {0: {is: int}}, as: self}
  - {call: builtins.dict, effect: map, unless: {0: {is: int}}}
  - {call: "builtins.{tuple,dict.entry}", effect: listed, returns: tuple}
  - call:
      - builtins.{list,set}.of
      - java.util.{Arrays.asList,Collections.singletonList,Collections.singleton,Collections.emptyList}
      - com.google.common.collect.{Lists.newArrayList,Sets.newHashSet}
    effect: listed
  - {call: [builtins.dict.of, java.util.Collections.singletonMap], effect: listed, returns: dict}
  - call:
      - builtins.{list,set,dict}.copyOf
      - java.util.Arrays.{copyOf,stream}
      - java.util.Collections.{list,enumeration}
    effect: copy
  - call: java.util.Collections.{unmodifiable,synchronized,checked}{List,Set,Map,Collection,SortedSet,SortedMap}
    effect: first
  - {call: java.util.Arrays.copyOfRange, operator: slice, as: 0+}
  - {call: "java.util.Arrays.{toString,deepToString}", effect: text}
  - {call: java.util.Arrays.fill, effect: absorb, into: 0, flow_from: 1}
  - {call: java.util.Collections.addAll, effect: absorb, into: 0, flow_from: 1+}
  - {call: "java.util.{Collections.sort,Collections.shuffle,Collections.reverse,Arrays.sort}", effect: shuffle, flow_from: 0}

  - {call: "builtins.list.{add,addLast,addElement,offer,offerLast,put}", effect: append, when: &alone {1: {given: false}}}
  - {call: builtins.list.add, effect: insert, unless: *alone}
  - {call: "builtins.list.{addFirst,offerFirst,push}", effect: insert, as: [self, {constant: 0}, 0]}
  - {call: builtins.list.addAll, effect: extend, when: *alone}
  - {call: builtins.list.addAll, effect: absorb, flow_from: 1, unless: *alone}
  - {call: builtins.list.set, effect: put}
  - {call: builtins.list.setElementAt, effect: put, as: [self, 1, 0]}
  - {call: builtins.list.insertElementAt, effect: insert, as: [self, 1, 0]}
  - {call: builtins.list.replaceAll, callback: {function: 0, each: self}, effect: extend}
  - {call: java.lang.reflect.Array.set, effect: put, as: [0, 1, 2]}
  - {call: "builtins.list.{get,elementAt}", operator: "[]", when: {0: {given: true}}}
  - {call: builtins.list.get, effect: element, when: {0: {given: false}}}
  - {call: "builtins.list.{getFirst,firstElement}", operator: "[]", as: [self, {constant: 0}]}
  - {call: "builtins.list.{getLast,lastElement}", operator: "[]", as: [self, {constant: -1}]}
  - {call: builtins.list.remove, effect: pop, when: {0: {is: int}}}
  - {call: builtins.list.remove, effect: remove, when: {0: {given: true}}, unless: {0: {is: int}}}
  - {call: builtins.list.remove, effect: element, when: {0: {given: false}}}
  - {call: "builtins.list.{removeFirst,pollFirst,poll,pop}", effect: pop, as: [self, {constant: 0}]}
  - {call: "builtins.list.{removeLast,pollLast}", effect: pop, as: self}
  - {call: java.util.Stack, effect: listed, returns: java.util.Stack}
  - {call: java.util.Stack.push, effect: append}
  - {call: java.util.Stack.pop, effect: pop, as: self}
  - call: builtins.list.{next,nextElement,previous,peek,peekFirst,peekLast,take,element,first,last}
    effect: element
    as: self
  - {call: builtins.list.toArray, when: {0: {given: true}}, effect: absorb, into: 0, flow_from: "self[any value]"}
  - {call: "builtins.list.{iterator,listIterator,descendingIterator,elements,toArray}", effect: copy, as: self}
  - {call: builtins.list.subList, operator: slice}
  - {call: "builtins.list.{sort,removeAll,retainAll,removeIf}", effect: shuffle}
  - {call: "builtins.{list,dict}.clear", effect: clear}
  - {call: "builtins.{list,dict}.size", effect: length, as: [self, self]}
  - {call: builtins.list.containsAll, effect: subset, as: [0, self]}
  - {call: "builtins.list.{hasNext,hasMore,hasMoreElements,indexOf,lastIndexOf}", flow: none}
  - {call: builtins.list.forEach, callback: {function: 0, each: self}, flow: none}

  - {call: "builtins.dict.{get,getOrDefault,getFirst}", effect: get}
  - {call: "builtins.dict.{put,replace,add,putSingle}", effect: put}
  - {call: builtins.dict.putIfAbsent, effect: setdefault}
  - {call: builtins.dict.computeIfAbsent, callback: {function: 1, arguments: 0}, effect: setdefault}
  - {call: builtins.dict.merge, effect: setdefault}
  - {call: "builtins.dict.{compute,computeIfPresent}", callback: {function: 1, arguments: [0, "self[any value]"]}, effect: put}
  - {call: builtins.dict.putAll, effect: update}
  - {call: builtins.dict.remove, effect: pop, as: [self, 0]}
  - {call: "builtins.dict.{keySet,keys}", effect: keys}
  - {call: "builtins.dict.{values,elements}", effect: values}
  - {call: builtins.dict.entrySet, effect: items}
  - {call: builtins.dict.containsValue, flow: none}
  - {call: builtins.dict.forEach, callback: {function: 0, arguments: ["self[any key]", "self[any value]"]}, flow: none}
  - {call: builtins.tuple.getKey, operator: "[]", as: [self, {constant: 0}]}
  - {call: builtins.tuple.getValue, operator: "[]", as: [self, {constant: 1}]}
