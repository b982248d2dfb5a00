library: collections, itertools, queue and configparser

aliases:
  collections.OrderedDict: builtins.dict
  configparser.{RawConfigParser,SafeConfigParser}: configparser.ConfigParser
  queue.{LifoQueue,PriorityQueue,SimpleQueue}: queue.Queue
  asyncio.Queue: queue.Queue
  multiprocessing.Queue: queue.Queue

extends:
  collections.defaultdict: builtins.dict
  collections.deque: builtins.list

rows:
  - {call: collections.defaultdict, flow: none}
  - {call: collections.deque, effect: list, flow: whole, returns: collections.deque}
  - {call: collections.deque.appendleft, effect: absorb}
  - {call: [collections.deque.popleft, "queue.Queue.{get,get_nowait}"], effect: element, flow_from: self}
  - {call: "queue.Queue.{put,put_nowait}", effect: absorb}
  - {call: "itertools.{chain,cycle}", effect: list, flow_from: "*"}
  - {call: itertools.islice, effect: list}
  - {call: configparser.ConfigParser.set, effect: put, keys: 2}
  - {call: configparser.ConfigParser.get, effect: get, keys: 2}
  - {call: "configparser.ConfigParser.{add_section,read}", flow: none}
  - {call: "{types.SimpleNamespace,argparse.Namespace}", effect: record}
  - {call: configparser.ConfigParser.items, flow: whole}
