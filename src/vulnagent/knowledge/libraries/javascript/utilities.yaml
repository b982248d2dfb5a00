library: Lodash, async, caches and loggers
language: javascript

aliases:
  "{builtins._,underscore,lodash-es,lodash/fp}": lodash
  bluebird: builtins.Promise

rows:
  - call: ["lodash{.,/}{assign,assignIn,extend,defaults}", object-assign, xtend/mutable]
    effect: assign
  # Current versions skip `__proto__` as they merge, so only the keys' effect on the target is left.
  - call: ["lodash{.,/}{merge,mergeWith,defaultsDeep}", deepmerge, extend, deep-extend, xtend]
    effect: assign
  - call: ["lodash{.,/}{clone,cloneDeep,compact,uniq,flatten,toArray,castArray,sortBy,omit,omitBy}", clone]
    effect: first
  - call: lodash{.,/}{debounce,throttle,once,memoize}
    effect: first
  - {call: "lodash{.,/}get", effect: lookup}
  - {call: "lodash{.,/}pick", flow: part, flow_from: 0, sanitises: [mass-assignment, prototype-pollution]}
  - {call: "lodash{.,/}{each,forEach,map,flatMap}", callback: {function: 1, each: 0}}
  - {call: "lodash{.,/}{find,first,head,last}", effect: element, as: [0]}
  - {call: "lodash{.,/}filter", effect: filter, as: [self, 1, 0]}
  - {call: "lodash{.,/}keys", effect: keys, as: [0]}
  - {call: "lodash{.,/}values", effect: values, as: [0]}
  - {call: "lodash{.,/}{includes,contains}", operator: in, as: [1, 0]}
  - {call: "lodash{.,/}startsWith", effect: starts-with, as: [0, 1]}
  - {call: "lodash{.,/}has", effect: has-own}
  - {call: "lodash{.,/}{trim,toLower,toUpper,toString}", flow: whole, flow_from: 0}
  - {call: "lodash{.,/}isString", guard: {clears: nosql-injection}}
  - {call: "lodash{.,/}{isNumber,isInteger,isFinite,isBoolean}", guard: {}}
  - {call: "lodash{.,/}{isObject,isPlainObject,isArray,isFunction,isEmpty,isNil,isUndefined,isEqual,size}", flow: none}
  - {call: ["lodash{.,/}{toNumber,toInteger,parseInt,kebabCase,snakeCase,camelCase}", slugify], sanitises: all}
  - {call: ["lodash{.,/}escapeRegExp", escape-string-regexp, builtins.RegExp.escape], sanitises: regex-injection}

  # What a cache or a store gives back was only chosen by the key.
  - call: ["*.{fetch,lookup,hget,hgetall,hGet,hGetAll,mget,getAsync,getItem,smembers,sMembers,lrange,lRange}", "{redis.createClient,ioredis,ioredis.Redis,keyv,node-cache}.get"]
    flow: part
    marks: indirect

  - call: ["builtins.console.{log,info,warn,error,debug,trace,dir}", "builtins.process.{stdout,stderr}.write"]
    sink: {log: "*"}
  - call: [winston.createLogger, winston.Logger, pino, pino.pino, bunyan.createLogger, log4js.getLogger, log.Logger.child]
    returns: log.Logger
    flow: none
  - {call: "{log.Logger,winston,@nestjs/common.Logger}.{log,info,warn,error,debug,trace,fatal,verbose}", sink: {log: "*"}}
  - {call: debug, flow: none}
  - {call: "async.{waterfall,series,parallel,auto}", callback: {function: "0[any value]"}}
  - {call: "async.{waterfall,series,parallel,auto}", callback: {function: 1}}
