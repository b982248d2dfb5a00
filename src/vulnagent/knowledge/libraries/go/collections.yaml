library: slices, maps, sort, sync and context
language: go

aliases:
  "{golang.org/x/exp/slices,github.com/samber/lo}": slices
  golang.org/x/exp/maps: maps
  golang.org/x/net/context: context
  golang.org/x/sync/errgroup: errgroup
  sync.{RWMutex,Locker}: sync.Mutex

extends:
  "{context.Context,gin.Context,echo.Context,fiber.Ctx}": context.<values>

applications: context.<values>

rows:
  - {call: slices.Contains, operator: in, as: [1, 0]}
  - {call: "{slices,strings}.ContainsFunc", effect: some, as: [0, 1]}
  - {call: ["slices.{Index,IndexFunc,Equal,BinarySearch}", "sort.{Search,SearchStrings}"], flow: none}
  - {call: ["slices.{Sort,SortFunc,Reverse}", "sort.{Strings,Slice,SliceStable}"], effect: shuffle, flow_from: 0}
  - {call: "{slices,maps}.Clone", effect: copy}
  - {call: "slices.{Collect,Sorted,Compact,Delete,DeleteFunc,Values,Uniq,Filter}", effect: list}
  - {call: slices.Concat, effect: list, flow_from: 0+}
  - {call: maps.Keys, effect: keys, as: 0}
  - {call: maps.Values, effect: values, as: 0}
  - {call: maps.Copy, effect: update, as: 0+}

  - {call: "sync.Mutex.{Lock,RLock,TryLock}", roles: locks, flow: none}
  - {call: sync.Map.Store, effect: put}
  - {call: "sync.Map.{Load,LoadAndDelete}", effect: get}
  - {call: "{sync.WaitGroup,errgroup.Group,errgroup.WithContext}.Go", callback: {function: 0}, roles: spawns, flow: none}

  - {call: "context.{Background,TODO}", returns: context.Context}
  - {call: "context.{WithCancel,WithTimeout,WithDeadline,WithoutCancel}", effect: first}
  # Middleware puts a value in and a handler takes it out. Most often it says who the caller is.
  - {call: context.WithValue, operator: "[]=", as: [0, 1, "2[top]"]}
  - {call: context.Context.Value, operator: "[]"}
  - {call: "context.<values>.[]", source: identity}
  - {call: "context.<values>.[]=", flow: none}
  - {call: "context.Context.{Done,Err,Deadline}", flow: none}
