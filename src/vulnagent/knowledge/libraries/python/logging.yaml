library: logging, Loguru, structlog and traceback

aliases:
  loguru.logger: logging.Logger

extends:
  logging.LoggerAdapter: logging.Logger

rows:
  - call: [logging.getLogger, "logging.Logger.{getChild,bind,opt}", "structlog.{get_logger,getLogger}"]
    returns: logging.Logger
    flow: none
  - call: logging{,.Logger}.{debug,info,warning,warn,error,exception,critical,fatal,log}
    sink: {log: "*"}
  - call: syslog.syslog
    sink: {log: "*"}
  - call: logging.FileHandler
    sink: {path-traversal: 0|filename}
  - call: traceback.{format_exc,format_exception,format_tb,format_stack,extract_tb,extract_stack}
    source: error
    marks: trace
  - call: [traceback.format_exception_only, sys.exc_info, sys.exception]
    source: error
