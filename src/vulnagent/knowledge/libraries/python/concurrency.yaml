library: threading, asyncio and concurrent.futures

aliases:
  concurrent.futures.ProcessPoolExecutor: concurrent.futures.ThreadPoolExecutor
  multiprocessing.Process: threading.Thread

rows:
  - call: "{threading,asyncio,multiprocessing}.{Lock,RLock,Semaphore,Condition}"
    roles: locks
  - call: "{threading,asyncio,multiprocessing}.{Lock,RLock,Semaphore,Condition}.acquire"
    roles: locks
  - call: threading.Thread
    roles: spawns
    flow: none
    callback: {function: target, spread: args, keywords: kwargs}
  - call: threading.Timer
    roles: spawns
    flow: none
    callback: {function: 1|function, spread: 2|args, keywords: 3|kwargs}
  - call: [concurrent.futures.ThreadPoolExecutor.submit, asyncio.to_thread]
    roles: spawns
    callback: {function: 0, arguments: 1+, keywords: "**"}
  - call: concurrent.futures.ThreadPoolExecutor.map
    roles: spawns
    callback: {function: 0, each: 1}
  - call: "*.run_in_executor"
    roles: spawns
    callback: {function: 1, arguments: 2+}
  - call: "asyncio.{create_task,ensure_future,wait_for,shield,run}"
    effect: first
