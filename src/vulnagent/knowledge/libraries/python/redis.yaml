library: Redis and other caches

aliases:
  redis.{asyncio,client}: redis
  aioredis: redis
  redis.StrictRedis: redis.Redis

rows:
  - call: [redis.from_url, redis.Redis.from_url, redis.Redis.pipeline, flask_redis.FlaskRedis]
    returns: redis.Redis
  - call: redis.Redis
    sink: {hardcoded-credential: 3|password}
  - call: redis.ConnectionPool
    sink: {hardcoded-credential: password}
  - call: redis.Redis.{get,mget,getdel,hget,hmget,hgetall,lrange,lpop,rpop,smembers}
    source: stored
    roles: harmless
  - call: redis.Redis.{set,setex,setnx,hset,lpush,rpush,sadd,delete,exists,expire,incr}
    flow: none
  - call: redis.Redis.{eval,script_load,register_script}
    sink: {nosql-injection: 0|script}
  - call: redis.Redis.execute_command
    sink: {nosql-injection: 0}
  - call: redis.Redis.lock
    roles: locks
  - call: "{flask_caching.Cache,diskcache.Cache,memcache.Client,pymemcache.Client}.{get,set,add,delete}"
    roles: harmless
    flow: none
